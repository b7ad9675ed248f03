//! The words that are shown for what is said in a scene.

use crate::{AgentState, Snapshot};
use animation::Action;

impl Snapshot {
    /// The sentence that the guide is saying, or else the nearest speaker in earshot.
    pub fn sentence(&self) -> Option<&str> {
        let (scene, time_s) = (&*self.scene, self.now_s());
        let narrated = self.speaking.map(|speaking| &speaking.commentary(scene).script.sentences[speaking.sentence]);
        let apart_m = |agent: &&AgentState| agent.place.position.distance(self.user.place.position);
        let lines = self.agents.iter().filter(|agent| apart_m(agent) < scene.life.earshot_m).filter_map(|agent| {
            let timed = agent.actions.current(time_s).next()?;
            let Action::Talk(Some(utterance)) = timed.action else { return None };
            let sentence =
                scene.utterances[utterance].spoken.script.sentences.iter().find(|it| time_s - timed.at_s < it.end_s)?;
            Some((apart_m(&agent).to_bits(), sentence))
        });
        let sentence = narrated.or_else(|| lines.min_by_key(|(apart, _)| *apart).map(|(_, sentence)| sentence))?;
        Some(&sentence.text[..]).filter(|text| !text.is_empty())
    }

    /// The guide's sentence, the game's news and the dog's thought, a line each.
    pub fn captions(&self) -> Option<String> {
        let time_s = self.time_s(1.0);
        let news = self.game.and_then(|game| game.news(time_s));
        let dog = self.dog.filter(|_| self.scene.sidekick.as_ref().is_some_and(|it| it.subtitles));
        let thought = dog.and_then(|dog| dog.reacting(time_s)).map(|it| format!("Dog: “{}”", it.words()));
        let subtitle = self.scene.speech.subtitles.then(|| self.sentence()).flatten();
        let lines: Vec<_> = [subtitle, news, thought.as_deref()].into_iter().flatten().collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
