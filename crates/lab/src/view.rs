//! What is on screen, as opposed to what is computed, and its fields in a link.

use std::collections::BTreeSet;

use quietmote_sim::topk::Method;

use crate::{Lab, LinkError};

/// A link's field and its value.
pub(crate) type Field = (&'static str, Option<String>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub method: Option<&'static str>,
    pub epoch: Option<usize>,
    /// How many of the epoch's rounds have played, if not all.
    pub phase: Option<usize>,
    pub node: Option<String>,
    pub paused: bool,
    /// The epochs across the filter windows, if not the usual number.
    pub span: Option<usize>,
    pub lenses: Lenses,
    /// The open panel beside the results, in the labs that have several.
    pub tab: Option<String>,
}

/// Ways of looking at one result.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lenses {
    /// A second method, shown beside the watched one.
    pub rival: Option<Method>,
    /// Only what the base station knows.
    pub knows: bool,
    /// The map shows energy in place of readings.
    pub spent: bool,
    /// Energy by kind of message in place of over time.
    pub kinds: bool,
    /// The map shows when each node dies.
    pub lifetimes: bool,
    pub inspector: Option<Inspector>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Inspector {
    Decision,
    Model,
}

/// How the page is framed. It stays as it is through a lesson's steps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    pub presenting: bool,
    pub hidden: BTreeSet<Part>,
    /// The scenario's sweep is shown in place of one run.
    pub sweep: Option<SweepView>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SweepView {
    /// The key along the chart, and the metric up it, if not the usual ones.
    pub across: Option<String>,
    pub metric: Option<String>,
    pub is_linear: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Header,
    Settings,
    Network,
    Windows,
    Story,
    Energy,
    Transport,
}

impl Part {
    /// Each with its id in links and its name.
    pub const ALL: [(Self, &str, &str); 7] = [
        (Self::Header, "header", "Header"),
        (Self::Settings, "settings", "Settings"),
        (Self::Network, "network", "Network"),
        (Self::Windows, "windows", "Filter windows"),
        (Self::Story, "story", "Narration"),
        (Self::Energy, "energy", "Energy"),
        (Self::Transport, "transport", "Playback"),
    ];
}

pub(crate) fn flag(key: &'static str, is_set: bool) -> Field {
    (key, is_set.then(|| "1".to_owned()))
}

pub(crate) fn number(key: &'static str, value: Option<usize>) -> Field {
    (key, value.map(|value| value.to_string()))
}

/// The fields that are set, joined by ampersands.
pub(crate) fn query(fields: impl IntoIterator<Item = Field>) -> String {
    let set = fields.into_iter().filter_map(|(key, value)| Some((key, value?)));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(set).finish()
}

impl View {
    pub(crate) fn fields(&self) -> [Field; 13] {
        let id = |method: Option<Method>| method.map(|method| method.id().to_owned());
        let Lenses { rival, knows, spent, kinds, lifetimes, inspector } = self.lenses;
        let inspect = inspector.map(|inspector| match inspector {
            Inspector::Decision => "decision".to_owned(),
            Inspector::Model => "model".to_owned(),
        });
        [
            ("method", self.method.map(str::to_owned)),
            number("epoch", self.epoch),
            number("phase", self.phase),
            ("node", self.node.clone()),
            flag("paused", self.paused),
            number("span", self.span),
            ("rival", id(rival)),
            flag("knows", knows),
            flag("spent", spent),
            flag("kinds", kinds),
            flag("lifetimes", lifetimes),
            ("inspect", inspect),
            ("tab", self.tab.clone()),
        ]
    }

    /// Leaves a field that is not a view's.
    pub(crate) fn take_field(&mut self, lab: Lab, key: &str, value: &str) -> Result<(), LinkError> {
        let number = || value.parse().map(Some).or(Err(LinkError::Damaged("its epoch")));
        let method = || Method::from_id(value).map(Some).ok_or(LinkError::Damaged("its method"));
        match (key, value) {
            ("method", _) => {
                self.method = Some(lab.method(value).ok_or(LinkError::Damaged("its method"))?.id)
            }
            ("tab", _) => self.tab = Some(value.to_owned()),
            ("epoch", _) => self.epoch = number()?,
            ("phase", _) => self.phase = number()?,
            ("node", _) => self.node = Some(value.to_owned()),
            ("paused", _) => self.paused = true,
            ("span", _) => self.span = number()?,
            ("rival", _) => self.lenses.rival = method()?,
            ("knows", "1") => self.lenses.knows = true,
            ("spent", "1") => self.lenses.spent = true,
            ("lifetimes", "1") => self.lenses.lifetimes = true,
            ("kinds", "1") => self.lenses.kinds = true,
            ("inspect", "decision") => self.lenses.inspector = Some(Inspector::Decision),
            ("inspect", "model") => self.lenses.inspector = Some(Inspector::Model),
            _ => {}
        }
        Ok(())
    }
}

impl Room {
    pub(crate) fn fields(&self) -> [Field; 6] {
        let hidden = Part::ALL.iter().filter(|(part, ..)| self.hidden.contains(part));
        let ids: Vec<&str> = hidden.map(|(_, id, _)| *id).collect();
        let SweepView { across, metric, is_linear } = self.sweep.clone().unwrap_or_default();
        [
            flag("present", self.presenting),
            ("hide", (!ids.is_empty()).then(|| ids.join("."))),
            flag("sweep", self.sweep.is_some()),
            ("across", across),
            ("metric", metric),
            flag("linear", is_linear),
        ]
    }

    pub(crate) fn take_field(&mut self, key: &str, value: &str) {
        match key {
            "sweep" => _ = self.sweep.get_or_insert_default(),
            "across" => self.sweep.get_or_insert_default().across = Some(value.to_owned()),
            "metric" => self.sweep.get_or_insert_default().metric = Some(value.to_owned()),
            "linear" => self.sweep.get_or_insert_default().is_linear = true,
            "present" => self.presenting = value == "1",
            "hide" => {
                let is_named = |id: &str| {
                    value.split(['.', ',', ' ']).any(|named| named.eq_ignore_ascii_case(id))
                };
                let named = Part::ALL.iter().filter(|(_, id, _)| is_named(id));
                self.hidden.extend(named.map(|(part, ..)| *part));
            }
            _ => {}
        }
    }
}
