//! Changes a condition in the middle of a scene. Everyone stays where they are.

use std::sync::Arc;

use crate::Simulation;
use crate::guide::Guide;
use crate::intent::{self, Belief};
use crate::sidekick::{self, DogState};
use scene::Condition;

impl Simulation {
    pub fn switch(&mut self, condition: Condition) {
        self.context.now.scene = Arc::new(self.scene.with_condition(condition));
        match condition {
            Condition::Intent(model) => {
                self.context.intent = intent::build(model, &self.scene);
                for belief in self.world.query_mut::<&mut Belief>() {
                    *belief = Belief { p_interact: self.context.intent.prior(), ..Belief::default() };
                }
            }
            Condition::Guide(_) => {
                if let Some(guide) = Guide::new(&self.scene, self.seed) {
                    self.insert(guide.state.agent, guide);
                }
            }
            Condition::DogOptions(_) => {
                let dogs = self.world.query_mut::<hecs::Entity>().with::<&DogState>();
                if let Some(dog) = dogs.into_iter().next() {
                    let _ = self.world.despawn(dog);
                    sidekick::spawn(&mut self.world, &self.context.now);
                }
            }
            // These are read from the scene on each tick.
            Condition::Respond(_) | Condition::Subtitles(_) | Condition::Strategy(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use scene::parameters::intent::IntentKind;
    use scene::parameters::method::GuideMethod;
    use scene::parameters::strategy::GazeStrategy;
    use scene::target::Target;
    use scene::testing::scene;

    fn wait(simulation: &mut Simulation, seconds: u32) {
        (0..90 * seconds).for_each(|_| _ = simulation.tick(simulation.scene.start()));
    }

    #[test]
    fn a_bystander_who_stared_under_pedvr_lets_go_under_atom() {
        let text = "intent = 'pedvr'\nagent = [{ id = 'a', position = [2, -1], heading_deg = -60 }]";
        let mut simulation = Simulation::new(scene(text), 0);
        let looks = [IntentKind::Pedvr, IntentKind::Atom, IntentKind::Pedvr].map(|model| {
            simulation.switch(Condition::Intent(model));
            wait(&mut simulation, 2);
            simulation.agents[0].belief.looks_at_user
        });
        assert_eq!(looks, [true, false, true]);
    }

    #[test]
    fn the_guide_walks_to_the_spot_of_its_new_method() {
        let text = |method| {
            format!(
                "exhibit = [{{ id = 'v', position = [0, 2] }}]\nguide = {{ position = [4, 0], method = '{method}' }}"
            )
        };
        let [mut switched, mut fresh] = ["frt", "fru"].map(|method| Simulation::new(scene(&text(method)), 0));
        wait(&mut switched, 10);
        wait(&mut fresh, 10);
        let apart_m =
            |switched: &Simulation| switched.agents[0].place.position.distance(fresh.agents[0].place.position);
        let before_m = apart_m(&switched);
        switched.switch(Condition::Guide(GuideMethod::Fru));
        wait(&mut switched, 10);
        assert!(before_m > 0.5 && apart_m(&switched) < 0.3, "{before_m} m, then {} m", apart_m(&switched));
    }

    #[test]
    fn an_interviewer_changes_her_gaze_in_the_middle_of_a_turn() {
        let text = "agent = [{ id = 'a', position = [0, 1.3], heading_deg = 180 }]
            conversation = [{ id = 'c', between = ['a', 'user'], lines = [{ by = 'user', for_s = 60 }] }]";
        let mut simulation = Simulation::new(scene(text), 0);
        assert_eq!(simulation.scene.switches().iter().map(|it| it.name).collect::<Vec<_>>(), ["Gaze"]);
        let looks = [GazeStrategy::MonaLisaOff, GazeStrategy::MonaLisa].map(|strategy| {
            simulation.switch(Condition::Strategy(strategy));
            assert_eq!(simulation.scene.switches()[0].chosen, Some(Condition::Strategy(strategy)));
            wait(&mut simulation, 2);
            simulation.agents[0].look.target == Target::User
        });
        assert_eq!(looks, [false, true]);
    }
}
