use leptos::html;
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;
use quietmote_charts::{Chart, Pen, SUBPIXELS, Size, Theme, Xy};
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, MouseEvent, ResizeObserver};

use super::easel::keep_painted;
use crate::browser::preferences::Preferences;

/// Takes a chart that borrows from signals. A canvas keeps its last picture if it is given none.
pub type Surface<'a> = &'a mut dyn FnMut(&dyn Chart);

/// With `ratio` of the canvas's pixels to each of `size`.
pub fn draw_on(
    canvas: &HtmlCanvasElement,
    size: Size,
    ratio: f64,
    theme: &'static Theme,
    chart: &dyn Chart,
) {
    let (width, height) = ((size.width * ratio).round(), (size.height * ratio).round());
    if (canvas.width(), canvas.height()) != (width as u32, height as u32) {
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
    }
    let Ok(Some(context)) = canvas.get_context("2d") else { return };
    let context: CanvasRenderingContext2d = context.unchecked_into();
    _ = context.reset_transform();
    context.clear_rect(0.0, 0.0, width, height);
    _ = context.scale(ratio / SUBPIXELS, ratio / SUBPIXELS);
    context.set_line_join("bevel");
    let Some(mut backend) = CanvasBackend::with_canvas_object(canvas.clone()) else { return };
    if let Err(cause) = Pen::new(&mut backend, size, theme).render(chart) {
        leptos::logging::error!("{cause}");
    }
}

/// Fills its positioned parent, and repaints in the frame after a signal that `paint` reads changes.
#[component]
pub fn Canvas(
    /// Set to the size in CSS pixels.
    #[prop(default = RwSignal::default())]
    size: RwSignal<Size>,
    /// What it shows, for screen readers.
    label: &'static str,
    paint: impl Fn(Surface) + 'static,
) -> impl IntoView {
    canvas(size, label, Box::new(paint))
}

fn canvas(size: RwSignal<Size>, label: &'static str, paint: Box<dyn Fn(Surface)>) -> AnyView {
    let (node, zoom) = (NodeRef::<html::Canvas>::new(), StoredValue::new(1.0));
    let measure = Closure::<dyn Fn()>::new(move || {
        let Some(canvas) = node.try_get_untracked().flatten() else { return };
        zoom.set_value(zoom_of(&canvas));
        size.set(Size {
            width: canvas.client_width().into(),
            height: canvas.client_height().into(),
        });
    });
    let observer =
        ResizeObserver::new(measure.as_ref().unchecked_ref()).expect("it has a callback");
    let watch = StoredValue::new_local(Watch { observer, _measure: measure });
    node.on_load(move |canvas| _ = watch.try_with_value(|watch| watch.observer.observe(&canvas)));
    let preferences = Preferences::current();
    keep_painted(Box::new(move || {
        if let Some(canvas) = node.get().filter(|_| size.get().width > 0.0) {
            let (size, theme) = (size.get(), preferences.theme());
            let ratio = window().device_pixel_ratio() * zoom.get_value();
            paint(&mut |chart| draw_on(&canvas, size, ratio, theme, chart));
        }
    }));
    view! { <canvas node_ref=node role="img" aria-label=label /> }.into_any()
}

struct Watch {
    observer: ResizeObserver,
    _measure: Closure<dyn Fn()>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// CSS zoom enlarges an element's rectangle on screen but not its own pixels.
fn zoom_of(element: &Element) -> f64 {
    let width = f64::from(element.client_width()).max(1.0);
    (element.get_bounding_client_rect().width() / width * 20.0).round().max(1.0) / 20.0
}

/// The pointer's place within the element that handles the event, in that element's pixels.
pub fn pointer_at(event: &MouseEvent) -> Xy {
    place_within(event, event.client_x(), event.client_y())
}

pub fn place_within(event: &web_sys::Event, client_x: i32, client_y: i32) -> Xy {
    let target: Element = event.current_target().expect("it is being handled").unchecked_into();
    let (frame, zoom) = (target.get_bounding_client_rect(), zoom_of(&target));
    ((f64::from(client_x) - frame.left()) / zoom, (f64::from(client_y) - frame.top()) / zoom)
}

/// Keeps a drag going when the pointer leaves the element.
pub fn capture(event: &web_sys::PointerEvent) {
    let target: Element = event.current_target().expect("it is being handled").unchecked_into();
    _ = target.set_pointer_capture(event.pointer_id());
}

/// A press that moves further than this is a drag, not a click.
pub const DRAG_PX: f64 = 4.0;

pub fn wheel_zoom(event: &web_sys::WheelEvent) -> f64 {
    event.prevent_default();
    (event.delta_y().clamp(-50.0, 50.0) / 250.0).exp()
}
