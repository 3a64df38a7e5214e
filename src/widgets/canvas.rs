use leptos::html;
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;
use quietmote_charts::{Chart, Pen, SUBPIXELS, Size, Theme, Xy};
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, MouseEvent, ResizeObserver};

use crate::browser::preferences::Preferences;

/// A canvas that is ready to be drawn on. It keeps its last picture if it is not.
pub struct Surface {
    canvas: HtmlCanvasElement,
    size: Size,
    theme: &'static Theme,
}

impl Surface {
    pub fn show(&self, chart: &impl Chart) {
        let ratio = window().device_pixel_ratio();
        let (width, height) =
            ((self.size.width * ratio).round(), (self.size.height * ratio).round());
        if (self.canvas.width(), self.canvas.height()) != (width as u32, height as u32) {
            self.canvas.set_width(width as u32);
            self.canvas.set_height(height as u32);
        }
        let Ok(Some(context)) = self.canvas.get_context("2d") else { return };
        let context: CanvasRenderingContext2d = context.unchecked_into();
        _ = context.reset_transform();
        context.clear_rect(0.0, 0.0, width, height);
        _ = context.scale(ratio / SUBPIXELS, ratio / SUBPIXELS);
        context.set_line_join("bevel");
        let Some(backend) = CanvasBackend::with_canvas_object(self.canvas.clone()) else { return };
        if let Err(cause) = Pen::render(backend, self.size, self.theme, chart) {
            leptos::logging::error!("{cause}");
        }
    }
}

/// Fills its positioned parent, and repaints whenever a signal that `paint` reads changes.
#[component]
pub fn Canvas(
    /// Set to the size in CSS pixels.
    #[prop(default = RwSignal::default())]
    size: RwSignal<Size>,
    /// What it shows, for screen readers.
    label: &'static str,
    paint: impl Fn(Surface) + 'static,
) -> impl IntoView {
    let node = NodeRef::<html::Canvas>::new();
    node.on_load(move |canvas| {
        let measured = canvas.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            size.try_set(Size {
                width: measured.client_width().into(),
                height: measured.client_height().into(),
            });
        });
        ResizeObserver::new(measure.into_js_value().unchecked_ref())
            .expect("it has a callback")
            .observe(&canvas);
    });
    let preferences = Preferences::current();
    Effect::new(move || {
        if let Some(canvas) = node.get().filter(|_| size.get().width > 0.0) {
            paint(Surface { canvas, size: size.get(), theme: preferences.theme() });
        }
    });
    view! { <canvas node_ref=node role="img" aria-label=label /> }
}

/// The pointer's place within the element that handles the event.
pub fn pointer_at(event: &MouseEvent) -> Xy {
    let target = event.current_target().expect("the event is being handled");
    let frame = target.unchecked_into::<Element>().get_bounding_client_rect();
    (f64::from(event.client_x()) - frame.left(), f64::from(event.client_y()) - frame.top())
}
