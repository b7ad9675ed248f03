//! Small talk: who in a group has the floor, and what they say.

use crate::body::Expression;
use crate::scene::Scene;
use crate::seed::{Stream, draw};
use crate::sim::attention::{Claims, Role, Target};
use crate::sim::conduct::{Act, Conduct};

/// One group's talk.
#[derive(Clone, Copy, Default)]
pub struct Floor {
    /// Who spoke last, and to whom.
    turn: Option<(usize, usize)>,
    /// The topic and its next line.
    thread: Option<(usize, usize)>,
    due_s: f32,
}

pub struct Group<'a> {
    pub scene: &'a Scene,
    pub time_s: f32,
    /// Agents, by index.
    pub members: &'a [usize],
    /// Words are kept for where the user can make them out, so that few are heard twice.
    pub is_overheard: bool,
}

impl Floor {
    /// `topics_begun` counts for all groups, so that no two have the same.
    pub fn advance(
        &mut self,
        group: &Group,
        topics_begun: &mut usize,
        conducts: &mut [Conduct],
        claims: &mut [Claims],
        chance: &mut Stream,
    ) {
        let &Group { members, time_s, .. } = group;
        if members.len() < 2 {
            *self = Self { due_s: time_s + 1.0, ..Self::default() };
            return;
        }
        if time_s >= self.due_s {
            self.pass(group, topics_begun, conducts, chance);
        }
        let Some((speaker, hearer)) = self.turn.filter(|(speaker, _)| members.contains(speaker)) else { return };
        let hearer =
            Some(hearer).filter(|it| members.contains(it)).or(members.iter().copied().find(|&it| it != speaker));
        for &member in members {
            let partner = Target::Agent(hearer.filter(|_| member == speaker).unwrap_or(speaker));
            claims[member].role = Some(Role { partner, is_speaking: conducts[member].is_speaking(time_s) });
        }
    }

    fn pass(&mut self, group: &Group, topics_begun: &mut usize, conducts: &mut [Conduct], chance: &mut Stream) {
        let (&Group { scene, time_s, members, is_overheard }, last) = (group, self.turn.map(|(speaker, _)| speaker));
        let able = members.iter().filter(|&&member| Some(member) != last && conducts[member].has_a_free_mouth(time_s));
        let Some(speaker) = draw(able.map(|&member| (member, 1.0)), chance) else { return };
        let others = members.iter().copied().filter(|&member| member != speaker);
        // A line answers the one before.
        let hearer = draw(others.clone().map(|it| (it, if Some(it) == last { 10.0 } else { 1.0 })), chance);
        let topics = &scene.life.lines.topics;
        if self.thread.is_none() && is_overheard && !topics.is_empty() {
            (self.thread, *topics_begun) = (Some((*topics_begun % topics.len(), 0)), *topics_begun + 1);
        }
        let utterance = self.thread.and_then(|(topic, line)| scene.utterance(&topics[topic][line], speaker));
        self.thread =
            self.thread.map(|(topic, line)| (topic, line + 1)).filter(|&(topic, line)| line < topics[topic].len());
        let for_s = utterance.map_or_else(|| 2.0 + 4.0 * chance(), |index| scene.utterances[index].length_s());
        conducts[speaker].begin(utterance.map_or(Act::Murmur, Act::Say), time_s, for_s);
        for member in others {
            let (conduct, mood) = (&mut conducts[member], chance());
            if conduct.has_a_free_mouth(time_s) {
                conduct.begin(Act::Listen, time_s, for_s + 1.0);
            }
            if mood < 0.3 && conduct.current(time_s).all(|deed| !matches!(deed.act, Act::Express(_))) {
                let expression = if mood < 0.04 { Expression::Surprised } else { Expression::Smile };
                conduct.begin(Act::Express(expression), time_s, 1.0 + 8.0 * mood);
            }
        }
        let pause_s =
            if utterance.is_some() && self.thread.is_none() { 3.0 + 4.0 * chance() } else { 0.2 + 0.6 * chance() };
        (self.turn, self.due_s) = (hearer.map(|hearer| (speaker, hearer)), time_s + for_s + pause_s);
    }
}
