//! Checks the conversations, and finds the clips of their lines and of the guests' lines in each voice.

use std::collections::BTreeSet;

use super::speech::{check_voice, open_commentary};
use crate::tables::conversation::{Conversation, ConversationLine, Turn, Utterance};
use crate::target::Target;
use crate::{Line, Scene};
use assets::voice::{ClipStore, tidy};
use base::check::{Checked, Problem, check_name, check_range, require};

const MOST_UTTERANCES: usize = 2000;

impl Scene {
    pub(super) fn open_talk(&mut self) -> Checked {
        for (index, agent) in self.agents.iter().enumerate() {
            if let Some(voice) = &agent.voice {
                check_voice(voice).map_err(|problem| problem.under(format!("agent.{index}")))?;
            }
        }
        let guests: Vec<_> = (0..self.agents.len()).filter(|&index| self.agents[index].needs.is_some()).collect();
        if self.conversations.is_empty() && guests.is_empty() {
            return Ok(());
        }
        let store = ClipStore::beside(&self.path, &self.lookup.copies);
        self.open_conversations(&guests, &store)?;
        self.open_guest_lines(guests, &store)
    }

    fn open_conversations(&mut self, guests: &[usize], store: &ClipStore) -> Checked {
        let mut engaged = BTreeSet::new();
        for index in 0..self.conversations.len() {
            let key = format!("conversation.{index}");
            let mut conversation = self.conversations[index].clone();
            let is_new = self.conversations[..index].iter().all(|other| other.id != conversation.id);
            require(
                is_new,
                format!("{key}.id"),
                format!("the id `{}` is taken", conversation.id),
                "give each its own",
            )?;
            self.open_conversation(&key, &mut conversation, store)?;
            for person in conversation.people.into_iter().filter(|&person| person != Target::User) {
                let is_free = engaged.insert(person) && !guests.iter().any(|&guest| person == Target::Agent(guest));
                let message = format!("`{}` has `needs`, or another conversation", person.id(self));
                require(is_free, format!("{key}.between"), message, "an agent can keep up only one: remove the other")?;
            }
            self.conversations[index] = conversation;
        }
        Ok(())
    }

    /// Each line is made once for each voice among the guests.
    fn open_guest_lines(&mut self, mut speakers: Vec<usize>, store: &ClipStore) -> Checked {
        let lines = self.life.lines.clone();
        let topics = lines
            .topics
            .iter()
            .enumerate()
            .map(|(index, it)| (format!("topics.{index}"), format!("topic{}", index + 1), it));
        let others = [("orders", &lines.orders), ("greetings", &lines.greetings), ("protests", &lines.protests)];
        let mut voices = BTreeSet::new();
        speakers.retain(|&guest| voices.insert(self.voice_of(guest).to_owned()));
        for (key, id, lines) in topics.chain(others.map(|(key, lines)| (key.into(), key.into(), lines))) {
            let key = format!("life.lines.{key}");
            require(
                !lines.is_empty() || !key.contains("topics"),
                &key,
                "this topic has no lines",
                "add some, or remove it",
            )?;
            for (number, line) in lines.iter().enumerate() {
                for (take, &speaker) in speakers.iter().enumerate() {
                    self.add_utterance(
                        format!("{id}-{}.{}", number + 1, take + 1),
                        format!("{key}.{number}"),
                        line,
                        speaker,
                        store,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn open_conversation(&mut self, key: &str, conversation: &mut Conversation, store: &ClipStore) -> Checked {
        let Conversation { id, between, at_s, lines, .. } = &conversation.clone();
        check_name(format!("{key}.id"), id)?;
        check_range(format!("{key}.at_s"), *at_s, 0.0..=3600.0)?;
        check_range(format!("{key}.silence_s"), conversation.silence_s, 0.6..=30.0)?;
        let [one, other] = between.each_ref().map(|id| self.find_person(format!("{key}.between"), id));
        conversation.people = [one?, other?];
        require(between[0] != between[1], format!("{key}.between"), "these are one person", "name two")?;
        require(!lines.is_empty(), format!("{key}.lines"), "there are no lines", "add { by = \"…\", say = \"…\" }")?;
        for (number, ConversationLine { by, say, for_s }) in lines.iter().enumerate() {
            let key = format!("{key}.lines.{number}");
            let side = between.iter().position(|id| id == by);
            let side = side.ok_or_else(|| Problem::unknown(format!("{key}.by"), "speaker", by, between))?;
            let by = conversation.people[side];
            let turn = match (by, say, *for_s) {
                (Target::Agent(agent), Some(line), None) => {
                    let index =
                        self.add_utterance(format!("{id}-{}", number + 1), format!("{key}.say"), line, agent, store)?;
                    Turn { by, utterance: Some(index), for_s: self.utterances[index].length_s() }
                }
                (_, None, Some(for_s)) => {
                    check_range(format!("{key}.for_s"), for_s, 0.1..=3600.0)?;
                    Turn { by, utterance: None, for_s }
                }
                _ => {
                    let help =
                        "give an agent `say` or `for_s`, and the user `for_s`, the time that they have to answer";
                    return Err(Problem::new(key, "this line has no one length", help));
                }
            };
            conversation.turns.push(turn);
        }
        Ok(())
    }

    pub(super) fn add_utterance(
        &mut self,
        id: String,
        key: String,
        line: &Line,
        agent: usize,
        store: &ClipStore,
    ) -> Checked<usize> {
        let (text, voice) = (line.0.clone(), self.voice_of(agent).to_owned());
        let help = format!("the limit is {MOST_UTTERANCES}, counting each line once for each voice: remove some");
        require(self.utterances.len() < MOST_UTTERANCES, &key, "the scene has too many lines", help)?;
        let request = self.speech.clip_request(&id, tidy(&text), &voice, &self.path);
        let spoken = open_commentary(request, None, store)
            .map_err(|problem| Problem::new(&key, problem.message, problem.help))?;
        let spoken = spoken.ok_or_else(|| Problem::new(&key, "this line has no words", "add some, or remove it"))?;
        self.utterances.push(Utterance { id, key, text, voice, spoken: spoken.into() });
        Ok(self.utterances.len() - 1)
    }
}
