//! Releases, and the results that each one changed.

use std::fmt;

use crate::{Lab, Link, Scenario};

/// This release, as exports and figures name it.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Every change to what an unchanged scenario gives, oldest first. Entries are never removed.
pub const REVISIONS: &[Revision] = &[];

/// Major, minor and patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(pub u32, pub u32, pub u32);

/// A change to some methods' messages, answers or figures.
#[derive(Clone, Copy, Debug)]
pub struct Revision {
    /// The first release with the new results.
    pub release: Release,
    pub lab: Lab,
    /// Their ids.
    pub methods: &'static [&'static str],
    /// Tells whoever opens an older link what differs.
    pub sentence: &'static str,
}

impl Release {
    /// The one whose links do not name it.
    pub const FIRST: Self = Self(0, 1, 0);

    pub fn current() -> Self {
        Self::parse(RELEASE).expect("Cargo checks the version")
    }

    /// A pre-release counts as the release that it leads to.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split(['.', '-', '+']).map(|part| part.parse().ok());
        Some(Self(parts.next()??, parts.next()??, parts.next()??))
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::current()
    }
}

impl fmt::Display for Release {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}.{}", self.0, self.1, self.2)
    }
}

impl Revision {
    /// Whether a method's results are no longer those of the release `since`.
    pub fn outdates(&self, since: Release, lab: Lab, method: &str) -> bool {
        self.release > since && self.lab == lab && self.methods.contains(&method)
    }
}

impl Link {
    /// What to tell whoever opens it, if they may not see what its maker saw. `revisions` is
    /// [`REVISIONS`], outside tests. Like an error's message, it has no final stop.
    pub fn notice(&self, revisions: &[Revision]) -> Option<String> {
        let made = self.release;
        if made > Release::current() {
            return Some(format!(
                "This link was made with Quietmote {made}, which is newer than this page's \
                 {RELEASE}. Its maker may have seen other results"
            ));
        }
        let steps = self.course.iter().flat_map(|course| &course.lesson.steps);
        let scenarios = steps.map(|step| &step.scenario).chain([&self.scenario]);
        let mut changes = String::new();
        for revision in revisions {
            let is_outdated = |scenario: &Scenario| {
                scenario.methods().iter().any(|id| revision.outdates(made, scenario.lab, id))
            };
            if scenarios.clone().any(is_outdated) {
                changes.extend([". ", revision.sentence.trim_end_matches('.')]);
            }
        }
        (!changes.is_empty()).then(|| {
            format!("This link was made with Quietmote {made}, whose results differed{changes}")
        })
    }
}
