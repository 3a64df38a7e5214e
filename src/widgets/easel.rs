//! Painting, frame by frame: each canvas at most once, and no more of them than a frame has time for.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use leptos::prelude::*;
use leptos::reactive::graph::{AnySubscriber, Observer, WithObserver};

use crate::browser::ticker::now_seconds;

/// After this much painting, the other canvases wait for the next frame.
const FRAME_SECONDS: f64 = 0.012;

type Paint = StoredValue<Box<dyn Fn()>, LocalStorage>;

thread_local! {
    static DUE: RefCell<VecDeque<(Option<AnySubscriber>, Paint)>> = RefCell::default();
    static IS_AWAKE: Cell<bool> = const { Cell::new(false) };
}

/// As an effect, but in the next frame. By then the document has changed too, so that a canvas's
/// text does not make the browser work out its styles an extra time.
pub fn keep_painted(paint: Box<dyn Fn()>) {
    let paint = StoredValue::new_local(paint);
    Effect::new(move || {
        DUE.with_borrow_mut(|due| due.push_back((Observer::get(), paint)));
        if !IS_AWAKE.replace(true) {
            request_animation_frame(paint_frame);
        }
    });
}

fn paint_frame() {
    // It stays awake after a busy frame, to catch what playback changes in the next.
    if DUE.with_borrow(VecDeque::is_empty) {
        return IS_AWAKE.set(false);
    }
    let deadline = now_seconds() + FRAME_SECONDS;
    while now_seconds() < deadline
        && let Some((effect, paint)) = DUE.with_borrow_mut(VecDeque::pop_front)
    {
        effect.with_observer(|| paint.try_with_value(|paint| paint()));
    }
    request_animation_frame(paint_frame);
}
