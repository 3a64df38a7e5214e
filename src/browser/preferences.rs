//! Light or dark, and how much motion the reader wants.

use leptos::prelude::*;
use quietmote_charts::Theme;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;

const THEME_KEY: &str = "quietmote-theme";

#[derive(Clone, Copy)]
pub struct Preferences {
    system_dark: Signal<bool>,
    chosen_dark: RwSignal<Option<bool>>,
    pub reduced_motion: Signal<bool>,
}

impl Preferences {
    pub fn provide() {
        let stored = storage().and_then(|storage| storage.get_item(THEME_KEY).ok()?);
        let preferences = Self {
            system_dark: media_query("(prefers-color-scheme: dark)"),
            chosen_dark: RwSignal::new(stored.map(|theme| theme == "dark")),
            reduced_motion: media_query("(prefers-reduced-motion: reduce)"),
        };
        Effect::new(move || {
            let root = document().document_element().expect("the page has a root");
            _ = root.set_attribute("data-theme", name(preferences.is_dark()));
        });
        provide_context(preferences);
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn is_dark(self) -> bool {
        self.chosen_dark.get().unwrap_or_else(|| self.system_dark.get())
    }

    pub fn theme(self) -> &'static Theme {
        if self.is_dark() { &Theme::DARK } else { &Theme::LIGHT }
    }

    pub fn toggle_theme(self) {
        let dark = !self.is_dark();
        self.chosen_dark.set(Some(dark));
        // Without storage, the choice lasts for this visit.
        _ = storage().map(|storage| storage.set_item(THEME_KEY, name(dark)));
    }
}

fn name(dark: bool) -> &'static str {
    if dark { "dark" } else { "light" }
}

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok().flatten()
}

fn media_query(query: &str) -> Signal<bool> {
    let list = window().match_media(query).ok().flatten().expect("the query is valid");
    let matches = RwSignal::new(list.matches());
    let watched = list.clone();
    let update = Closure::<dyn Fn()>::new(move || matches.set(watched.matches()));
    list.set_onchange(Some(update.into_js_value().unchecked_ref()));
    matches.into()
}
