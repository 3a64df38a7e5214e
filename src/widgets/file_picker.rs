use leptos::prelude::*;
use leptos::{ev, html};
use web_sys::{DragEvent, File, FileList, HtmlInputElement};

fn listed(files: Option<&FileList>) -> Vec<File> {
    files
        .iter()
        .flat_map(|files| (0..files.length()).filter_map(|index| files.get(index)))
        .collect()
}

/// A button that opens the browser's file chooser.
#[component]
pub fn FilePicker(
    /// For a label to point at.
    #[prop(optional)]
    id: Option<String>,
    name: &'static str,
    #[prop(optional)] multiple: bool,
    on_files: impl Fn(Vec<File>) + 'static,
    children: Children,
) -> impl IntoView {
    let node = NodeRef::<html::Input>::new();
    let take = move |event| {
        let input: HtmlInputElement = event_target(&event);
        on_files(listed(input.files().as_ref()));
        // Otherwise choosing the same file again, once mended, would raise no event.
        input.set_value("");
    };
    view! {
        <button id=id on:click=move |_| _ = node.get().map(|input| input.click())>
            {children()}
        </button>
        <input node_ref=node type="file" name=name multiple=multiple hidden on:change=take />
    }
}

/// Takes files dropped anywhere on the page, and shows its children while they hover.
#[component]
pub fn DropZone(on_files: impl Fn(Vec<File>) + 'static, children: Children) -> impl IntoView {
    // Entering a child comes before leaving its parent, so a count tells when the drag has left.
    let depth = RwSignal::new(0_u32);
    let has_files = |event: &DragEvent| {
        event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
    _ = window_event_listener(ev::dragenter, move |event| {
        *depth.write() += u32::from(has_files(&event))
    });
    _ = window_event_listener(ev::dragleave, move |_| {
        depth.update(|depth| *depth = depth.saturating_sub(1))
    });
    _ = window_event_listener(ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
        }
    });
    _ = window_event_listener(ev::drop, move |event| {
        depth.set(0);
        if has_files(&event) {
            event.prevent_default();
            on_files(listed(event.data_transfer().and_then(|data| data.files()).as_ref()));
        }
    });
    view! {
        <div class="drop-zone" hidden=move || depth.get() == 0>
            <div>{children()}</div>
        </div>
    }
}
