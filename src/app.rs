use leptos::prelude::*;

use crate::browser::preferences::Preferences;
use crate::topk::TopkLab;

#[component]
pub fn App() -> impl IntoView {
    document().get_element_by_id("loading").inspect(|placeholder| placeholder.remove());
    Preferences::provide();
    view! { <TopkLab /> }
}
