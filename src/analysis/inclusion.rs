//! Which sessions count.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use base::check::suggestion;
use study::entry::Status;

/// One session of one participant.
#[derive(Clone, Debug, Default)]
pub struct SessionSummary {
    /// Unlike an id, this is never shared by two stations' participants.
    pub participant: String,
    pub session: u32,
    /// None if it is unfinished.
    pub status: Option<Status>,
    /// No trial or question is missing, though its last page may be.
    pub is_complete: bool,
    pub simulated: bool,
    pub flags: Vec<String>,
    pub left_out: Option<Reason>,
}

impl SessionSummary {
    /// A session that an answer stopped has ended as its study said it should. To drop it would hide the sickest.
    pub fn is_unfinished(&self) -> bool {
        !self.is_complete && self.status != Some(Status::Stopped)
    }

    pub fn status_name(&self) -> String {
        self.status.map_or("unfinished".into(), Status::name)
    }
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Reason {
    Simulated,
    Withdrawn,
    Excluded,
    Unfinished,
    Repeated,
}

impl Reason {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Simulated => "Simulated, among real participants",
            Self::Withdrawn => "Withdrawn",
            Self::Excluded => "Excluded by the researcher",
            Self::Unfinished => "Unfinished",
            Self::Repeated => "A further session of someone who is counted",
        }
    }
}

#[derive(clap::Args, Default)]
pub struct InclusionRules {
    /// Leave these participants out, as in P03,P11
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub exclude: Vec<String>,
    /// Count unfinished sessions, with what they have
    #[arg(long)]
    pub include_unfinished: bool,
    /// Count each of a participant's sessions as a repeat, not only their first complete one
    #[arg(long)]
    pub all_sessions: bool,
}

impl InclusionRules {
    pub fn apply(&self, roll: &mut [SessionSummary]) -> Result<()> {
        let names = |id: &str, sitting: &SessionSummary| id.trim().to_lowercase() == sitting.participant.to_lowercase();
        for id in &self.exclude {
            let known: Vec<_> = roll.iter().map(|sitting| &sitting.participant).collect();
            ensure!(
                roll.iter().any(|sitting| names(id, sitting)),
                "`--exclude` names `{id}`, who is not in the data: {}",
                suggestion(id, &known)
            );
        }
        let has_real = roll.iter().any(|sitting| !sitting.simulated);
        for sitting in &mut *roll {
            sitting.left_out = match sitting.status {
                _ if sitting.simulated && has_real => Some(Reason::Simulated),
                Some(Status::Withdrawn | Status::Declined) => Some(Reason::Withdrawn),
                _ if self.exclude.iter().any(|id| names(id, sitting)) => Some(Reason::Excluded),
                _ if sitting.is_unfinished() && !self.include_unfinished => Some(Reason::Unfinished),
                _ => None,
            };
        }
        if !self.all_sessions {
            let mut people: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for sitting in roll.iter_mut().filter(|sitting| sitting.left_out.is_none()) {
                people.entry(sitting.participant.clone()).or_default().push(sitting);
            }
            for sittings in people.values_mut() {
                sittings.sort_by_key(|sitting| (sitting.is_unfinished(), sitting.session));
                sittings[1..].iter_mut().for_each(|sitting| sitting.left_out = Some(Reason::Repeated));
            }
        }
        Ok(())
    }
}
