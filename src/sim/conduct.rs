//! What an agent does with its body besides walking and looking, as the simulation decides it.

use crate::body::Expression;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// One of the scene's utterances.
    Say(usize),
    /// Talks without words.
    Murmur,
    Listen,
    Eat,
    Drink,
    Wave,
    Nod,
    Express(Expression),
}

impl Act {
    pub const WORDLESS: [Self; 10] = [
        Self::Murmur,
        Self::Listen,
        Self::Eat,
        Self::Drink,
        Self::Wave,
        Self::Nod,
        Self::Express(Expression::Smile),
        Self::Express(Expression::Sad),
        Self::Express(Expression::Angry),
        Self::Express(Expression::Surprised),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Say(_) => "say",
            Self::Murmur => "murmur",
            Self::Listen => "listen",
            Self::Eat => "eat",
            Self::Drink => "drink",
            Self::Wave => "wave",
            Self::Nod => "nod",
            Self::Express(Expression::Smile) => "smile",
            Self::Express(Expression::Sad) => "sad",
            Self::Express(Expression::Angry) => "angry",
            Self::Express(Expression::Surprised) => "surprised",
        }
    }
    /// Acts of one part of the body replace each other.
    fn part(self) -> usize {
        match self {
            Self::Say(_) | Self::Murmur | Self::Listen | Self::Eat | Self::Drink => 0,
            Self::Wave | Self::Nod => 1,
            Self::Express(_) => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deed {
    pub act: Act,
    pub began_s: f32,
    pub for_s: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conduct {
    /// From beginning to sit down until beginning to rise.
    pub is_seated: bool,
    /// How far sitting down has got, from 0 to 1, evenly in time.
    pub sitting: f32,
    pub has_mug: bool,
    /// The latest of each part of the body, over or not.
    pub deeds: [Option<Deed>; 3],
}

impl Conduct {
    /// A mug has to leave the lips before they can speak.
    const AFTER_MEAL_S: f32 = 0.8;

    pub fn begin(&mut self, act: Act, began_s: f32, for_s: f32) {
        self.deeds[act.part()] = Some(Deed { act, began_s, for_s });
    }

    pub fn current(&self, time_s: f32) -> impl Iterator<Item = Deed> {
        self.deeds.into_iter().flatten().filter(move |deed| time_s < deed.began_s + deed.for_s)
    }

    pub fn is_doing(&self, act: Act, time_s: f32) -> bool {
        self.current(time_s).any(|deed| deed.act == act)
    }

    pub fn is_speaking(&self, time_s: f32) -> bool {
        self.current(time_s).any(|deed| matches!(deed.act, Act::Say(_) | Act::Murmur))
    }

    pub fn has_a_free_mouth(&self, time_s: f32) -> bool {
        let is_fed = self.current(time_s - Self::AFTER_MEAL_S).any(|deed| matches!(deed.act, Act::Eat | Act::Drink));
        !is_fed && !self.is_speaking(time_s)
    }

    /// The deeds that have begun since `earlier`.
    pub fn since(&self, earlier: &Self) -> impl Iterator<Item = Deed> + use<> {
        self.deeds.into_iter().zip(earlier.deeds).filter_map(|(now, was)| now.filter(|_| now != was))
    }
}
