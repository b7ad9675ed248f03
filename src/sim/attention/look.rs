//! What an agent looks at, and why.

use glam::Vec3;

use animation::HeadTurn;
use scene::target::Target;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reason {
    #[default]
    Ahead,
    Idle,
    Search,
    Fixating,
    Averting,
    Startled,
    /// The model of intent has it look at the user.
    Intent,
    Narrating,
    Speaking,
    Listening,
    Waiting,
    Passing,
    Crossing,
    /// An action `look` says so.
    Ordered,
    /// The guide has heard a question, and has yet to answer.
    Thinking,
}

impl Reason {
    pub const ALL: [Self; 15] = [
        Self::Ahead,
        Self::Idle,
        Self::Search,
        Self::Fixating,
        Self::Averting,
        Self::Startled,
        Self::Intent,
        Self::Narrating,
        Self::Speaking,
        Self::Listening,
        Self::Waiting,
        Self::Passing,
        Self::Crossing,
        Self::Ordered,
        Self::Thinking,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ahead => "ahead",
            Self::Idle => "idle",
            Self::Search => "search",
            Self::Fixating => "fixating",
            Self::Averting => "averting",
            Self::Startled => "startled",
            Self::Intent => "intent",
            Self::Narrating => "narrating",
            Self::Speaking => "speaking",
            Self::Listening => "listening",
            Self::Waiting => "waiting",
            Self::Passing => "passing",
            Self::Crossing => "crossing",
            Self::Ordered => "ordered",
            Self::Thinking => "thinking",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub target: Target,
    /// For a person it is a guess at their eyes, which whoever draws them knows better.
    pub point: Vec3,
    pub reason: Reason,
}

impl Look {
    pub fn turn(&self) -> HeadTurn {
        match self.reason {
            Reason::Idle | Reason::Search => HeadTurn::Slow,
            Reason::Startled | Reason::Averting => HeadTurn::Sudden,
            Reason::Passing => HeadTurn::Glance,
            Reason::Speaking | Reason::Listening | Reason::Thinking if !self.target.is_person() => HeadTurn::Aside,
            _ => HeadTurn::Plain,
        }
    }
}
