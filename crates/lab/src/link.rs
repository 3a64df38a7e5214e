//! A scenario as a URL fragment: `#v1=<scenario>&by=<release>&method=…&epoch=…&data=<file>`.
//!
//! The scenario and each file are zlib streams in base64url, whose checksums expose damage.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use quietmote_trace::limits::MAX_NODES;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::view::query;
use crate::{Course, MAX_STEPS, Release, Room, Scenario, ScenarioError, View};

const MAX_SCENARIO_BYTES: usize = 1 << 20;
/// For all the files in a link or a scenario file together.
pub const MAX_PACKED_BYTES: usize = 256 << 20;
/// One for each node, with positions and links.
const MAX_FILES: usize = MAX_NODES + 2;

/// What follows the `#` in the page's address: a scenario, a view, and perhaps data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    /// The one that made it.
    pub release: Release,
    /// What the contents of the scenario's files must be, by file name.
    pub digests: BTreeMap<String, Digest>,
    pub view: View,
    pub room: Room,
    pub course: Option<Course>,
    /// Packed files, present only in a link that was made with its data.
    pub data: Vec<String>,
}

/// A file's 64-bit XXH3 hash, in hexadecimal. It tells files apart, and keeps no secret.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(String);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn from_hex(hex: String) -> Self {
        Self(hex)
    }
}

/// Why a link cannot be opened.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("this link is damaged: {0} was cut short or changed; ask for the link again")]
    Damaged(&'static str),
    #[error("this link has format {0}, from a newer release of Quietmote")]
    Newer(String),
    #[error("this link needs Quietmote {0}, which is newer than this release: {1}")]
    NewerScenario(Release, ScenarioError),
    #[error("this link unpacks to more than the limit of {} MB", .0 >> 20)]
    TooLarge(usize),
    #[error("this link's lesson has more than the limit of {MAX_STEPS} steps")]
    TooManySteps,
    #[error("this link holds a scenario that cannot be used: {0}")]
    Scenario(#[from] ScenarioError),
}

#[derive(Serialize, Deserialize)]
struct Payload {
    scenario: Value,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, Digest>,
}

impl Link {
    /// What an address without a fragment opens.
    pub fn opening() -> Self {
        let view = View { epoch: Some(Scenario::OPENING_EPOCH), ..View::default() };
        Self { scenario: Scenario::opening(), view, ..Self::default() }
    }

    /// With its leading `#`.
    pub fn fragment(&self) -> String {
        let payload =
            Payload { scenario: without_defaults(&self.scenario), files: self.digests.clone() };
        let json = serde_json::to_vec(&payload).expect("a scenario is plain data");
        let mut fields =
            vec![("v1", Some(Self::pack(&json))), ("by", Some(self.release.to_string()))];
        fields.extend(self.view.fields());
        fields.extend(self.room.fields());
        fields.extend(self.course.iter().flat_map(Course::fields));
        fields.extend(self.data.iter().map(|packed| ("data", Some(packed.clone()))));
        format!("#{}", query(fields))
    }

    /// Unknown fields are ignored: mail and chat programs add their own.
    pub fn parse(fragment: &str) -> Result<Self, LinkError> {
        let mut fields = form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes());
        let (format, packed) = fields.next().ok_or(LinkError::Damaged("its scenario"))?;
        match format.strip_prefix('v').and_then(|number| number.parse::<u32>().ok()) {
            Some(1) => {}
            Some(2..) => return Err(LinkError::Newer(format.into())),
            _ => return Err(LinkError::Damaged("its beginning")),
        }
        let json = unpack(&packed, MAX_SCENARIO_BYTES, "its scenario")?;
        let payload: Payload =
            serde_json::from_slice(&json).or(Err(LinkError::Damaged("its scenario")))?;
        let release = match fields.clone().find(|(key, _)| key == "by") {
            Some((_, text)) => Release::parse(&text).ok_or(LinkError::Damaged("its release"))?,
            None => Release::FIRST,
        };
        let scenario = match Scenario::parse(payload.scenario) {
            Err(cause) if release > Release::current() => {
                return Err(LinkError::NewerScenario(release, cause));
            }
            scenario => scenario?,
        };
        let course = Course::parse(fields)?;
        let mut link =
            Self { scenario, release, digests: payload.files, course, ..Self::default() };
        for (key, value) in fields {
            link.view.take_field(link.scenario.lab, &key, &value)?;
            link.room.take_field(&key, &value);
            match &*key {
                "data" if link.data.len() == MAX_FILES => {
                    return Err(LinkError::Damaged("its data"));
                }
                "data" => link.data.push(value.into()),
                _ => {}
            }
        }
        Ok(link)
    }

    /// A file's contents as an entry of `data`.
    pub fn pack(bytes: &[u8]) -> String {
        URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 8))
    }

    pub fn unpack<'a>(
        data: impl IntoIterator<Item = &'a String>,
    ) -> Result<Vec<Vec<u8>>, LinkError> {
        let mut room = MAX_PACKED_BYTES;
        let file = |packed: &String| match unpack(packed, room, "its data") {
            Err(LinkError::TooLarge(_)) => Err(LinkError::TooLarge(MAX_PACKED_BYTES)),
            file => file.inspect(|bytes| room -= bytes.len()),
        };
        data.into_iter().map(file).collect()
    }
}

pub(crate) fn unpack(packed: &str, limit: usize, part: &'static str) -> Result<Vec<u8>, LinkError> {
    let compressed = URL_SAFE_NO_PAD.decode(packed).or(Err(LinkError::Damaged(part)))?;
    decompress_to_vec_zlib_with_limit(&compressed, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge(limit),
        _ => LinkError::Damaged(part),
    })
}

pub(crate) fn without_defaults(scenario: &Scenario) -> Value {
    fn prune(value: &mut Value, default: &Value) {
        if let Value::Object(fields) = value {
            fields.retain(|key, field| {
                matches!(key.as_str(), "version" | "lab") || *field != default[key]
            });
            fields.iter_mut().for_each(|(key, field)| prune(field, &default[key]));
        }
    }
    let mut value = scenario.to_value();
    prune(&mut value, &Scenario::default().to_value());
    value.sort_all_objects();
    value
}
