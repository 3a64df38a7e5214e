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

/// Exact values beside the pointer, on whichever side has more room.
#[component]
pub fn Tooltip(tip: Memo<Option<Tip>>, within: RwSignal<Size>) -> impl IntoView {
    move || {
        let (Tip { at: (x, y), title, rows }, Size { width, height }) = (tip.get()?, within.get());
        let across = if x < width / 2.0 {
            format!("left:{}px", x + 14.0)
        } else {
            format!("right:{}px", width - x + 14.0)
        };
        let down = if y < height / 2.0 {
            format!("top:{y}px")
        } else {
            format!("bottom:{}px", height - y)
        };
        let rows = rows.into_iter().map(|(name, value)| {
            view! {
                <dt>{name}</dt>
                <dd>{value}</dd>
            }
        });
        Some(view! {
            <div class="tooltip" aria-hidden="true" style=format!("{across};{down}")>
                <b>{title}</b>
                <dl>{rows.collect_view()}</dl>
            </div>
        })
    }
}
