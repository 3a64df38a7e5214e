//! The worker that reads files.

use quietmote_lab::scenario_of_log;
use quietmote_lab::{Digest, Link, MAX_PACKED_BYTES, Reading, ScenarioError, ScenarioFile};
use quietmote_mail::reader::{Loaded, Reply, Request, Sorted, Task};
use quietmote_mail::{self as mail, blob};
use quietmote_trace::limits::MAX_FILE_BYTES;
use quietmote_trace::{
    Contents, Document, Movements, ReadError, ReadOptions, Recording, Timeline, Trace,
};
use serde::Serialize;
use web_sys::Blob;

type Outcome<T> = Result<T, ScenarioError>;
type Answer = Outcome<(Vec<u8>, Vec<Blob>)>;
type RecordingKey = (Vec<(String, Digest)>, ReadOptions);

/// What the last tasks read, since the next one usually wants the same.
#[derive(Default)]
struct Memory {
    /// Read while sorting, with default options.
    documents: Vec<(Digest, Document)>,
    recording: Option<(RecordingKey, Recording)>,
}

struct Files {
    names: Vec<String>,
    blobs: Vec<Blob>,
}

fn main() {
    let mut memory = Memory::default();
    mail::listen(move |Request { names, task }, blobs| {
        match memory.carry_out(task, &Files { names, blobs }) {
            Ok((body, blobs)) => mail::reply(&Reply::Done(Ok(body)), &blobs),
            Err(error) => mail::reply(&Reply::Done(Err(error)), &[]),
        }
    });
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("answers are plain data")
}

impl Files {
    fn bytes(&self, index: usize) -> Outcome<Vec<u8>> {
        let name = &self.names[index];
        if self.blobs[index].size() > MAX_FILE_BYTES as f64 {
            return Err(ReadError::TooManyBytes.in_file(name).into());
        }
        blob::read(&self.blobs[index])
            .map_err(|cause| ScenarioError::new("trace.file", format!("{name}: {cause}")))
    }

    fn document(&self, index: usize, bytes: &[u8], options: &ReadOptions) -> Outcome<Document> {
        let mut report = |share: f64| {
            mail::reply(&Reply::Progress((index as f64 + share) / self.names.len() as f64), &[])
        };
        report(0.0);
        Ok(Document::open(&self.names[index], bytes, options, &mut report)?)
    }

    fn only_document(&self) -> Outcome<Document> {
        self.document(0, &self.bytes(0)?, &ReadOptions::default())
    }

    fn packed(&self) -> Outcome<Vec<String>> {
        if self.blobs.iter().map(Blob::size).sum::<f64>() > MAX_PACKED_BYTES as f64 {
            let message = format!(
                "at most {} MB of data can be included; send the files themselves",
                MAX_PACKED_BYTES >> 20
            );
            return Err(ScenarioError::new("data", message));
        }
        (0..self.names.len()).map(|index| Ok(Link::pack(&self.bytes(index)?))).collect()
    }
}

impl Memory {
    fn carry_out(&mut self, task: Task, files: &Files) -> Answer {
        let body = match task {
            Task::Sort => return self.sort(files),
            Task::Load(digests, reading) => return Ok(self.load(digests, &reading, files)),
            Task::Unpack => {
                let files = Link::parse(&String::from_utf8_lossy(&files.bytes(0)?))
                    .and_then(|link| Link::unpack(&link.data))
                    .map_err(|error| ScenarioError::new("data", error.to_string()))?;
                let digests: Vec<Digest> = files.iter().map(|bytes| Digest::of(bytes)).collect();
                return Ok((
                    encode(&digests),
                    files.iter().map(|bytes| blob::from_bytes(bytes)).collect(),
                ));
            }
            Task::Movements => {
                let movements = Movements::read(&files.names[0], &files.bytes(0)?)
                    .map_err(|error| ScenarioError::new("mobile.movements", error.to_string()))?;
                return Ok((Vec::new(), vec![blob::from_bytes(&encode(&movements))]));
            }
            Task::Positions => encode(&files.only_document()?.positions()?),
            Task::Links => encode(&files.only_document()?.links()?),
            Task::Pack => encode(&files.packed()?),
            Task::Write(scenario) => encode(&ScenarioFile::write(
                &scenario,
                files.names.iter().cloned().zip(files.packed()?).collect(),
            )?),
        };
        Ok((body, Vec::new()))
    }

    fn sort(&mut self, files: &Files) -> Answer {
        *self = Self::default();
        let (mut sorted, mut included) = (Vec::new(), Vec::new());
        for (index, name) in files.names.iter().enumerate() {
            let bytes = files.bytes(index)?;
            if name.to_ascii_lowercase().ends_with(".toml") {
                sorted.push(scenario(name, &bytes, &mut included)?);
                continue;
            }
            let digest = Digest::of(&bytes);
            if let Some(own) = scenario_of_log(&bytes) {
                sorted.push(Sorted::Events(digest, own.map(Box::new)));
                continue;
            } else if Movements::are_in(name, &bytes) {
                sorted.push(Sorted::Data(digest, vec![Contents::Movements]));
                continue;
            }
            // A file that needs a setting, or cannot be read at all, says so when it is loaded.
            let document = files.document(index, &bytes, &ReadOptions::default()).ok();
            let holds = |contents: &Contents| {
                document
                    .as_ref()
                    .map_or(*contents == Contents::Readings, |document| document.holds(*contents))
            };
            sorted.push(Sorted::Data(
                digest.clone(),
                [Contents::Readings, Contents::Positions, Contents::Links]
                    .into_iter()
                    .filter(holds)
                    .collect(),
            ));
            self.documents.extend(document.map(|document| (digest, document)));
        }
        Ok((encode(&sorted), included))
    }

    fn load(
        &mut self,
        digests: Vec<Digest>,
        reading: &Reading,
        files: &Files,
    ) -> (Vec<u8>, Vec<Blob>) {
        let (loaded, trace) = match self.recording(digests, &reading.spec.read, files) {
            Err(error) => {
                (Loaded { inspection: None, alignment: Err(error), stands_as_it_is: false }, None)
            }
            Ok(recording) => {
                let aligned = reading.align(recording);
                let trace = aligned
                    .as_ref()
                    .ok()
                    .map(|(traces, _)| blob::from_bytes(&Trace::to_bytes(traces)));
                let alignment = aligned.map(|(_, alignment)| alignment);
                let inspection = recording.inspect();
                let stands_as_it_is =
                    recording.timeline() == Timeline::Epochs && inspection.notes.is_empty();
                (Loaded { inspection: Some(inspection), alignment, stands_as_it_is }, trace)
            }
        };
        (encode(&loaded), trace.into_iter().collect())
    }

    fn recording(
        &mut self,
        digests: Vec<Digest>,
        options: &ReadOptions,
        files: &Files,
    ) -> Outcome<&Recording> {
        let key = (files.names.iter().cloned().zip(digests).collect::<Vec<_>>(), options.clone());
        let kept = self.recording.take().filter(|(kept, _)| *kept == key);
        let mut sorted = std::mem::take(&mut self.documents);
        sorted.retain(|_| *options == ReadOptions::default());
        let document = |(index, (name, digest)): (usize, &(String, Digest))| match sorted
            .iter()
            .position(|(other, document)| other == digest && document.name == *name)
        {
            Some(found) => Ok(sorted.swap_remove(found).1),
            None => files.document(index, &files.bytes(index)?, options),
        };
        let recording = match kept {
            Some((_, recording)) => recording,
            None => Recording::new(
                key.0.iter().enumerate().map(document).collect::<Outcome<_>>()?,
                options,
            )?,
        };
        Ok(&self.recording.insert((key, recording)).1)
    }
}

fn scenario(name: &str, bytes: &[u8], included: &mut Vec<Blob>) -> Outcome<Sorted> {
    let parsed = ScenarioFile::parse(&String::from_utf8_lossy(bytes), &[]);
    let ScenarioFile { scenario, data } =
        parsed.map_err(|error| ScenarioError::new("scenario", format!("{name}: {error}")))?;
    included.extend(data.values().map(|bytes| blob::from_bytes(bytes)));
    let digests = data.into_iter().map(|(name, bytes)| (name, Digest::of(&bytes))).collect();
    Ok(Sorted::Scenario(Box::new(scenario), digests))
}
