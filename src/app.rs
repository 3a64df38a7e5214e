use leptos::prelude::*;

use crate::browser::preferences::Preferences;
use crate::shell::{Shell, views};
use crate::{study, topk};

#[component]
pub fn App() -> impl IntoView {
    document().get_element_by_id("loading").inspect(|placeholder| placeholder.remove());
    Preferences::provide();
    let shell = Shell::provide();
    let (lab, desk) = (topk::Lab::provide(shell), study::Desk::provide(shell));
    shell.start([Box::new(lab), Box::new(desk)]);
    views::frame([topk::views::parts(lab), study::views::parts(desk)])
}
