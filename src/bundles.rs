//! Code that is downloaded when it is first needed, so that a first visit stays small.
//!
//! The build splits the page's WebAssembly at each use of these macros. Whatever only their bodies
//! can reach goes into the named bundle:
//!
//! | Bundle | Holds |
//! |---|---|
//! | `engine` | The top-k worker |
//! | `engine_extras` | Its typed tables, event logs and answers to questions |
//! | `views` | The frame, links and the top-k lab's views, but for its first look |
//! | `study` | The other labs' views |
//! | `extras` | Dialogs, folded settings, files, lessons and sweeps |

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::ScenarioError;
use wasm_split_helpers::SplitLoaderError;

/// Why a bundle is missing, in words for the user.
pub const FAILURE: &str = "a part of the page could not be downloaded; check the connection and \
                           try again, or reload the page, which keeps your scenario";

/// The same for `views`, without which there is no banner to say it in.
pub const LOST_PAGE: &str = "The page could not be downloaded. Check the connection and reload.";

pub type Fetched<T> = Result<T, SplitLoaderError>;
pub type Task<T> = LocalBoxFuture<'static, Result<T, ScenarioError>>;
pub type Maker = Rc<dyn Fn() -> AnyView>;

/// A future of the body's value. The body sees only the variables that are listed.
macro_rules! from_bundle {
    ($bundle:ident, || $($rest:tt)*) => {
        $crate::bundles::from_bundle!($bundle, | | $($rest)*)
    };
    ($bundle:ident, |$($name:ident: $kind:ty),*| -> $output:ty { $($body:tt)* }) => {{
        #[wasm_split_helpers::wasm_split($bundle, fallible)]
        fn fetch($($name: $kind),*) -> $crate::bundles::Fetched<$output> {
            Ok({ $($body)* })
        }
        fetch($($name),*)
    }};
}

/// A view from `extras`. It is made once the condition, if there is one, has been true.
macro_rules! deferred {
    (if $wanted:expr, |$($name:ident: $kind:ty),*| $view:expr) => {
        $crate::bundles::when_wanted(
            Box::new(move || $wanted),
            Box::new(move || {
                $(let $name = Clone::clone(&$name);)*
                Box::pin($crate::bundles::from_bundle!(
                    extras,
                    |$($name: $kind),*| -> $crate::bundles::Maker {
                        std::rc::Rc::new(move || {
                            $(let $name = Clone::clone(&$name);)*
                            $view.into_any()
                        })
                    }
                ))
            }),
        )
    };
    (|$($name:ident: $kind:ty),+| $view:expr) => {
        $crate::bundles::deferred!(if true, |$($name: $kind),+| $view)
    };
    (if $wanted:expr, $view:expr) => {
        $crate::bundles::deferred!(if $wanted, | | $view)
    };
    ($view:expr) => {
        $crate::bundles::deferred!(if true, | | $view)
    };
}

pub(crate) use {deferred, from_bundle};

#[derive(Clone, Copy)]
pub struct Downloads {
    /// How many views wait for their bundle, or for their turn.
    pub awaited: RwSignal<u32>,
    /// Gets [`FAILURE`].
    pub notice: RwSignal<Option<String>>,
}

pub fn when_wanted(
    is_wanted: Box<dyn Fn() -> bool>,
    fetch: Box<dyn Fn() -> LocalBoxFuture<'static, Fetched<Maker>>>,
) -> AnyView {
    let Downloads { awaited, notice } = expect_context();
    let maker = RwSignal::new_local(None::<Maker>);
    let is_missing = move || maker.try_with_untracked(Option::is_none) == Some(true);
    Effect::new(move || {
        if !is_missing() || !is_wanted() {
            return;
        }
        *awaited.write() += 1;
        let fetched = fetch();
        spawn_local(async move {
            match fetched.await {
                Ok(found) if is_missing() => maker.set(Some(found)),
                Ok(_) => {}
                Err(_) => notice.set(Some(FAILURE.to_owned())),
            }
            *awaited.write() -= 1;
        });
    });
    (move || maker.get().map(|make| untrack(&*make))).into_any()
}

pub async fn perform<T>(task: Fetched<Task<T>>) -> Result<T, ScenarioError> {
    task.map_err(|_| ScenarioError::new("page", FAILURE))?.await
}

/// So that no press has to wait for the network.
pub async fn fetch_extras() {
    _ = from_bundle!(extras, || -> () {}).await;
}
