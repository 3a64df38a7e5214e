//! A call at every frame, for as long as something plays.

use leptos::prelude::*;

/// `advance` gets the seconds since the frame before.
pub fn keep_ticking(is_playing: Signal<bool>, advance: Callback<f64>) {
    let is_ticking = StoredValue::new(false);
    Effect::new(move || {
        if is_playing.get() && !std::mem::replace(&mut *is_ticking.write_value(), true) {
            tick(now_seconds(), is_ticking, is_playing, advance);
        }
    });
}

fn tick(
    last: f64,
    is_ticking: StoredValue<bool>,
    is_playing: Signal<bool>,
    advance: Callback<f64>,
) {
    request_animation_frame(move || {
        if !is_playing.get_untracked() {
            return is_ticking.set_value(false);
        }
        // A hidden tab gets no frames, and should not leap when it returns.
        let now = now_seconds();
        untrack(|| advance.run((now - last).min(0.1)));
        tick(now, is_ticking, is_playing, advance);
    });
}

pub fn now_seconds() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now() / 1000.0)
}
