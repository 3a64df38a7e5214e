use std::borrow::Cow;

use leptos::prelude::*;
use quietmote_charts::{Size, Xy};

#[derive(Clone, Debug, PartialEq)]
pub struct Tip {
    pub at: Xy,
    pub title: String,
    pub rows: Vec<(Cow<'static, str>, String)>,
}

impl Tip {
    pub fn new<N: Into<Cow<'static, str>>>(
        at: Xy,
        title: String,
        rows: impl IntoIterator<Item = (N, String)>,
    ) -> Self {
        Self {
            at,
            title,
            rows: rows.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        }
    }
}

/// For a `style:` property. The content security policy refuses a whole `style` attribute.
pub fn pixels(length: f64) -> String {
    format!("{length:.1}px")
}

/// Exact values beside the pointer, on whichever side has more room.
#[component]
pub fn Tooltip(tip: Memo<Option<Tip>>, within: RwSignal<Size>) -> impl IntoView {
    move || {
        let (Tip { at: (x, y), title, rows }, Size { width, height }) = (tip.get()?, within.get());
        let (is_left, is_high) = (x < width / 2.0, y < height / 2.0);
        let rows = rows.into_iter().map(|(name, value)| {
            view! {
                <dt>{name}</dt>
                <dd>{value}</dd>
            }
        });
        Some(view! {
            <div
                class="tooltip"
                aria-hidden="true"
                style:left=is_left.then(|| pixels(x + 14.0))
                style:right=(!is_left).then(|| pixels(width - x + 14.0))
                style:top=is_high.then(|| pixels(y))
                style:bottom=(!is_high).then(|| pixels(height - y))
            >
                <b>{title}</b>
                <dl>{rows.collect_view()}</dl>
            </div>
        })
    }
}
