use leptos::prelude::*;

/// Strokes on a 20 by 20 grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Logo,
    First,
    Back,
    Play,
    Pause,
    Forward,
    Last,
    Open,
    Share,
    Contrast,
    Help,
    Close,
    Dice,
    Download,
    Plus,
    Minus,
    Undo,
    Redo,
    Up,
    Down,
    Book,
    Screen,
    Bin,
    Enlarge,
    Shrink,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Self::Logo => "M3 12h5l2-7 2 7h5",
            Self::First => "M5 5v10M14 5l-5 5 5 5",
            Self::Back => "M12 5l-5 5 5 5",
            Self::Play => "M7 4.5v11l8.5-5.5z",
            Self::Pause => "M6 5h2v10H6zM12 5h2v10h-2z",
            Self::Forward => "M8 5l5 5-5 5",
            Self::Last => "M15 5v10M6 5l5 5-5 5",
            Self::Open => "M10 13V4M6.5 7.5L10 4l3.5 3.5M4 13v3h12v-3",
            Self::Share => {
                "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 015.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 014.5 10l1-1"
            }
            Self::Contrast => "M16.5 11.5A6.7 6.7 0 018.5 3.5a6.7 6.7 0 108 8z",
            Self::Help => "M7 7.5a3 3 0 114.5 2.6c-1 .6-1.5 1-1.5 2.2M10 15.5v.1",
            Self::Close => "M5 5l10 10M15 5L5 15",
            Self::Dice => "M4 4h12v12H4zM7.5 7.5v.1M12.5 12.5v.1M10 10v.1",
            Self::Download => "M10 4v9M6.5 9.5L10 13l3.5-3.5M4 16h12",
            Self::Plus => "M10 5v10M5 10h10",
            Self::Minus => "M5 10h10",
            Self::Undo => "M7.5 4.5L4 8l3.5 3.5M4 8h8a3.8 3.8 0 010 7.6H9",
            Self::Redo => "M12.5 4.5L16 8l-3.5 3.5M16 8H8a3.8 3.8 0 000 7.6h3",
            Self::Up => "M10 15.5v-11M6 8.5l4-4 4 4",
            Self::Down => "M10 4.5v11M6 11.5l4 4 4-4",
            Self::Book => {
                "M10 6C8.5 4.7 6 4.4 3.5 4.7v10c2.5-.3 5 0 6.5 1.3 1.5-1.3 4-1.6 6.5-1.3v-10C14 4.4 11.5 4.7 10 6v10"
            }
            Self::Screen => "M3 4h14v9H3zM10 13v3M7 16.5h6",
            Self::Enlarge => "M11.5 4H16v4.5M16 4l-4.5 4.5M8.5 16H4v-4.5M4 16l4.5-4.5",
            Self::Shrink => "M16 8.5h-4.5V4M11.5 8.5L16 4M4 11.5h4.5V16M8.5 11.5L4 16",
            Self::Bin => "M4.5 6h11M8 6V4h4v2M6 6l.7 10h6.6L14 6",
        }
    }

    pub fn view(self) -> impl IntoView {
        view! {
            <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
                <path d=self.path() />
            </svg>
        }
    }
}

#[component]
pub fn IconButton(
    icon: Icon,
    label: &'static str,
    #[prop(into)] action: Callback<()>,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    view! {
        <button
            class="quiet square"
            title=label
            aria-label=label
            disabled=disabled
            on:click=move |_| action.run(())
        >
            {icon.view()}
        </button>
    }
}
