//! Reading files, in a worker of its own so that a slow one can be abandoned.

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use leptos::prelude::*;
use quietmote_lab::{Digest, Reading, Scenario, ScenarioError};
pub use quietmote_mail::reader::{Loaded, Sorted};
use quietmote_mail::reader::{Reply, Request, Task};
use quietmote_trace::{Connection, Positions};
use serde::de::DeserializeOwned;
use web_sys::Blob;

use crate::browser::port::Port;
use crate::browser::restart::{LOST, Restart};

pub type NamedBlob = (String, Blob);
type Outcome<T> = Result<T, ScenarioError>;
type Line = (Port, UnboundedReceiver<Option<(Reply, Vec<Blob>)>>);

/// A task holds the worker while it runs, so dropping the task's future stops the worker.
#[derive(Clone, Copy)]
pub struct Reader {
    idle: StoredValue<Option<Line>, LocalStorage>,
    /// The share of the current files that has been read.
    pub progress: RwSignal<f64>,
    hint: RwSignal<Option<String>>,
}

impl Reader {
    pub fn new(hint: RwSignal<Option<String>>) -> Self {
        Self { idle: StoredValue::new_local(None), progress: RwSignal::new(0.0), hint }
    }

    /// Starts the worker ahead of its first task.
    pub fn warm_up(self) {
        self.idle.write_value().get_or_insert_with(open);
    }

    /// With the files found inside scenarios, in order.
    pub async fn sort(self, files: Vec<NamedBlob>) -> Outcome<(Vec<Sorted>, Vec<Blob>)> {
        self.ask(Task::Sort, files).await
    }

    /// With the trace for a lab's worker, if it could be made.
    pub async fn load(
        self,
        files: Vec<NamedBlob>,
        digests: Vec<Digest>,
        reading: Reading,
    ) -> Outcome<(Loaded, Option<Blob>)> {
        let (loaded, mut blobs) = self.ask(Task::Load(digests, Box::new(reading)), files).await?;
        Ok((loaded, blobs.pop()))
    }

    pub async fn positions(self, file: NamedBlob) -> Outcome<Positions> {
        Ok(self.ask(Task::Positions, vec![file]).await?.0)
    }

    pub async fn links(self, file: NamedBlob) -> Outcome<Vec<Connection>> {
        Ok(self.ask(Task::Links, vec![file]).await?.0)
    }

    /// For the mobile lab's worker.
    pub async fn movements(self, file: NamedBlob) -> Outcome<Blob> {
        Ok(self.ask::<()>(Task::Movements, vec![file]).await?.1.remove(0))
    }

    pub async fn pack(self, files: Vec<NamedBlob>) -> Outcome<Vec<String>> {
        Ok(self.ask(Task::Pack, files).await?.0)
    }

    /// The files inside a link.
    pub async fn unpack(self, fragment: Blob) -> Outcome<(Vec<Digest>, Vec<Blob>)> {
        self.ask(Task::Unpack, vec![("link".to_owned(), fragment)]).await
    }

    /// A scenario file that includes `files`.
    pub async fn write(self, scenario: Scenario, files: Vec<NamedBlob>) -> Outcome<String> {
        Ok(self.ask(Task::Write(Box::new(scenario)), files).await?.0)
    }

    async fn ask<T: DeserializeOwned>(
        self,
        task: Task,
        files: Vec<NamedBlob>,
    ) -> Outcome<(T, Vec<Blob>)> {
        let (body, blobs) = self.exchange(task, files).await?;
        Ok((postcard::from_bytes(&body).expect("page and worker come from one build"), blobs))
    }

    async fn exchange(self, task: Task, files: Vec<NamedBlob>) -> Outcome<(Vec<u8>, Vec<Blob>)> {
        let (names, blobs): (_, Vec<Blob>) = files.into_iter().unzip();
        let (request, mut restart) = (Request { names, task }, Restart::default());
        loop {
            let (port, mut replies) = self.idle.write_value().take().unwrap_or_else(open);
            port.send(&request, &blobs);
            while let Some(Some((reply, blobs))) = replies.next().await {
                match reply {
                    Reply::Progress(share) => self.progress.set(share),
                    Reply::Done(body) => {
                        self.idle.set_value(Some((port, replies)));
                        return Ok((body?, blobs));
                    }
                }
            }
            if !restart.claim(self.hint) {
                return Err(ScenarioError::new("trace.file", LOST));
            }
        }
    }
}

fn open() -> Line {
    let (sender, replies) = unbounded();
    (Port::open("reader-worker", move |message| _ = sender.unbounded_send(message)), replies)
}
