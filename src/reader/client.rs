use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use leptos::prelude::*;
use quietmote_lab::{Digest, Reading, Scenario, ScenarioError};
use quietmote_trace::{Connection, Positions};
use serde::de::DeserializeOwned;
use web_sys::Blob;

use super::wire::{Loaded, Reply, Request, Sorted, Task};
use crate::browser::port::Port;

pub type NamedBlob = (String, Blob);
type Outcome<T> = Result<T, ScenarioError>;
type Line = (Port, UnboundedReceiver<Option<(Reply, Vec<Blob>)>>);

/// A task holds the worker while it runs, so dropping the task's future stops the worker.
#[derive(Clone, Copy)]
pub struct Reader {
    idle: StoredValue<Option<Line>, LocalStorage>,
    /// The share of the current files that has been read.
    pub progress: RwSignal<f64>,
}

impl Default for Reader {
    fn default() -> Self {
        Self { idle: StoredValue::new_local(None), progress: RwSignal::new(0.0) }
    }
}

impl Reader {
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

    pub async fn unpack(self, data: Vec<String>) -> Outcome<(Vec<Digest>, Vec<Blob>)> {
        self.ask(Task::Unpack(data), Vec::new()).await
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
        let (port, mut replies) = self.idle.write_value().take().unwrap_or_else(|| {
            let (sender, replies) = unbounded();
            (
                Port::open("reader-worker", move |message| _ = sender.unbounded_send(message)),
                replies,
            )
        });
        let (names, blobs): (_, Vec<Blob>) = files.into_iter().unzip();
        port.send(&Request { names, task }, &blobs);
        while let Some(Some((reply, blobs))) = replies.next().await {
            match reply {
                Reply::Progress(share) => self.progress.set(share),
                Reply::Done(body) => {
                    self.idle.set_value(Some((port, replies)));
                    return Ok((body?, blobs));
                }
            }
        }
        Err(ScenarioError::new("trace.file", "the file reader failed to load or ran out of memory"))
    }
}
