//! The social part of a tick: talk and guests' lives before people move, and their looks after.

use super::Simulation;
use super::attention::{Claims, Moment};
use super::conduct::Act;
use super::game::Duty;
use super::life::Surroundings;
use super::walker::Walker;
use crate::clock::{self, TICK_S};
use crate::space::{Placement, heading, turn_towards};

impl Simulation {
    fn now_s(&self) -> f32 {
        clock::seconds(self.ticks) as f32
    }

    pub(super) fn mingle(&mut self) {
        let (scene, time_s) = (&*self.scene, self.now_s());
        self.events.clear();
        self.claims.clear();
        self.claims.resize(scene.agents.len(), Claims::default());
        self.conversations.advance(scene, time_s, &mut self.conducts, &mut self.claims, &mut self.events);
        let (router, user, minds) = (&self.ground.router, &self.user, &self.attention.minds);
        let around = Surroundings { scene, router, time_s, user, agents: &self.latest, minds };
        self.life.advance(&around, &mut self.conducts, &mut self.claims, &mut self.events);
    }

    /// Puts in place those who do not walk by themselves: the seated, and the user's avatar.
    pub(super) fn carry(&mut self) {
        let walkers = self.world.query_mut::<&mut Walker>().into_iter().zip(&self.latest);
        for (index, (walker, was)) in walkers.enumerate() {
            if let Some(place) = self.life.pinned(index) {
                (walker.place, walker.velocity) = (place, (place.position - was.feet().position) / TICK_S);
            } else if Some(index) == self.steered {
                let (velocity, was_rad) = (self.user.velocity, was.place.heading_rad);
                let wanted_rad = if velocity.length() > 0.2 { heading(velocity) } else { was_rad };
                let heading_rad =
                    turn_towards(was_rad, wanted_rad, 2.0 * self.scene.walking.turn_rate_dps.to_radians() * TICK_S);
                (walker.place, walker.velocity) = (Placement { heading_rad, ..self.user.place }, velocity);
            }
        }
    }

    pub(super) fn attend(&mut self) {
        let (scene, time_s) = (&*self.scene, self.now_s());
        let walkers = self.world.query_mut::<&Walker>().into_iter().zip(&self.latest);
        for (index, (claims, (walker, agent))) in self.claims.iter_mut().zip(walkers).enumerate() {
            let responds = agent.is_responding && agent.place.faces(self.user.place.position, 100.0);
            claims.is_addressed = agent.belief.looks_at_user || responds;
            claims.chases_user = self.game.as_ref().is_some_and(|game| game.state.duty(index) == Some(Duty::Chase));
            claims.destination = walker.wish.pull.map(|pull| pull.point);
            claims.pattern =
                agent.state.0.filter(|_| Some(index) != self.steered).and_then(|state| scene.states[state].gaze);
        }
        if let Some(guide) = self.guide() {
            self.narration.advance(scene, guide, &self.user, time_s);
            self.claims[guide.agent].narration = self.narration.looks_at();
        }
        let Self { ticks: tick, steered, ref crew, ref traffic, .. } = *self;
        let (screens, walls) = (&self.sight_blockers, &self.walls_at_eye_height);
        let moment = Moment { scene, screens, walls, tick, user: &self.user, steered, traffic, crew };
        self.attention.advance(&moment, &mut self.latest, &self.claims, &mut self.conducts, &mut self.events);
        self.latest.iter_mut().zip(&self.conducts).for_each(|(agent, conduct)| agent.conduct = *conduct);
    }

    /// The sentence that the guide is saying, or else the nearest speaker in earshot, if the scene has subtitles.
    pub fn subtitle(&self) -> Option<&str> {
        let (scene, time_s) = (Some(&*self.scene).filter(|scene| scene.speech.subtitles)?, self.now_s());
        let lecture = self.speaking().map(|speaking| &speaking.commentary(scene).script.sentences[speaking.sentence]);
        let apart_m = |agent: &&super::AgentState| agent.place.position.distance(self.user.place.position);
        let lines = self.latest.iter().filter(|agent| apart_m(agent) < scene.life.earshot_m).filter_map(|agent| {
            let deed = agent.conduct.current(time_s).next()?;
            let Act::Say(utterance) = deed.act else { return None };
            let sentence = scene.utterances[utterance]
                .spoken
                .script
                .sentences
                .iter()
                .find(|it| time_s - deed.began_s < it.end_s)?;
            Some((apart_m(&agent).to_bits(), sentence))
        });
        let sentence = lecture.or_else(|| lines.min_by_key(|(apart, _)| *apart).map(|(_, sentence)| sentence))?;
        Some(&sentence.text[..]).filter(|text| !text.is_empty())
    }
}
