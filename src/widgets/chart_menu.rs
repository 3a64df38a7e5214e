//! A chart as a file, and as a table.

use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_charts::{Figure, Size, Table};
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use web_sys::{Blob, HtmlCanvasElement};

use super::canvas::draw_on;
use super::{Dialog, Icon, IconButton, Surface, data_table};
use crate::browser::blob;
use crate::browser::preferences::Preferences;
use crate::bundles::deferred;

type Paint = StoredValue<Box<dyn Fn(Surface)>, LocalStorage>;

#[component]
pub fn ChartMenu(
    /// The button's label, and the dialog's title.
    label: &'static str,
    /// Heads the picture, and names its file.
    #[prop(into)]
    title: Signal<String>,
    size: RwSignal<Size>,
    /// The scenario's, for the picture to carry.
    link: Signal<String>,
    paint: impl Fn(Surface) + 'static,
    /// For holding the chart still.
    #[prop(optional, into)]
    on_open: Option<Callback<()>>,
    /// More ways to save.
    #[prop(optional)]
    children: Option<ChildrenFn>,
) -> impl IntoView {
    let paint: Paint = StoredValue::new_local(Box::new(paint));
    button(Menu { label, title, link, size, paint, open: RwSignal::new(false), children }, on_open)
}

#[derive(Clone)]
struct Menu {
    label: &'static str,
    title: Signal<String>,
    link: Signal<String>,
    size: RwSignal<Size>,
    paint: Paint,
    open: RwSignal<bool>,
    children: Option<ChildrenFn>,
}

fn button(menu: Menu, on_open: Option<Callback<()>>) -> AnyView {
    let Menu { label, open, .. } = menu;
    let show = move |()| {
        on_open.inspect(|on_open| on_open.run(()));
        open.set(true);
    };
    let dialog = deferred!(if open.get(), |menu: Menu| dialog(menu));
    view! {
        <IconButton icon=Icon::Download label=label action=show />
        {dialog}
    }
    .into_any()
}

fn dialog(Menu { label, title, link, size, paint, open, children }: Menu) -> AnyView {
    let preferences = Preferences::current();
    let save = move |as_svg: bool| {
        let (title, link, theme) = (title.get(), link.get(), preferences.theme());
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("-").to_lowercase();
        paint.read_value()(&mut |chart| {
            let figure = Figure { title: &title, chart, size: size.get(), link: &link };
            if as_svg {
                let svg = figure.svg(theme).expect("writing to memory cannot fail");
                return blob::download(&blob::from_bytes(svg.as_bytes()), &format!("{name}.svg"));
            }
            let canvas: HtmlCanvasElement =
                document().create_element("canvas").expect("canvas is a tag").unchecked_into();
            draw_on(&canvas, figure.outer_size(), Figure::PNG_RATIO, theme, &figure);
            let (name, link) = (format!("{name}.png"), link.clone());
            let download = move |png: Option<Blob>| {
                spawn_local(async move {
                    let Some(mut png) = blob::bytes(&png.unwrap_or_else(|| blob::join(&[]))).await
                    else {
                        return;
                    };
                    Figure::sign_png(&link, &mut png);
                    blob::download(&blob::from_bytes(&png), &name);
                })
            };
            _ = canvas.to_blob(Closure::once_into_js(download).unchecked_ref());
        });
    };
    let table = move || {
        let mut table = Table::default();
        paint.read_value()(&mut |chart| table = chart.table());
        data_table(title.get(), table)
    };
    view! {
        <Dialog title=label open=open fitted=true>
            <div class="actions">
                <button class="primary" on:click=move |_| save(true)>
                    "Save as SVG"
                </button>
                <button on:click=move |_| save(false)>"Save as PNG"</button>
                {children.as_ref().map(|children| children())}
            </div>
            {table}
        </Dialog>
    }
    .into_any()
}
