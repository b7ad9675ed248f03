//! Checks when each rule fires, and looks up what it waits for.

use crate::experiment::{EVENT_KINDS, Gaze, Rule, Trigger};
use crate::tables::rule::{RuleEntry, When};
use crate::tables::state::find_id;
use crate::target::Target;
use crate::{Game, Scene, Sidekick};
use base::check::{Checked, Problem, check_range, require};

const LOOK_WITHIN_DEG: f32 = 15.0;

impl Scene {
    pub(super) fn link_rules(&self, entries: &[RuleEntry]) -> Checked<Vec<Rule>> {
        let link =
            |(index, entry)| self.link_rule(entry, entries).map_err(|problem| problem.under(format!("rule.{index}")));
        let mut rules: Vec<_> = entries.iter().enumerate().map(link).collect::<Checked<_>>()?;
        for index in 0..rules.len() {
            let help = "let the first of them fire by `at_s` or by something that the user does";
            let waits_for_ever = chain(&rules, index).nth(rules.len()).is_some();
            require(
                !waits_for_ever,
                format!("rule.{index}.when.after"),
                "this rule can never fire, as it waits for rules that wait for each other",
                help,
            )?;
        }
        assign_keys(&mut rules)?;
        for index in 0..self.agents.len() {
            let actions = self.own_orders(index).map_err(|problem| problem.under(format!("agent.{index}")))?;
            if !actions.is_empty() {
                rules.push(Rule {
                    id: String::new(),
                    at_s: 0.0,
                    after: None,
                    trigger: Trigger::Clock,
                    repeats: false,
                    every_s: None,
                    actions,
                });
            }
        }
        Ok(rules)
    }

    fn link_rule(&self, entry: &RuleEntry, all: &[RuleEntry]) -> Checked<Rule> {
        let when = &entry.when;
        let trigger = when.check().and_then(|()| self.link_trigger(when)).map_err(|problem| problem.under("when"))?;
        let find = |id: &String| find_id("when.after", "rule", id, all.iter().map(|rule| rule.id.as_str()));
        let after = when.after.as_ref().map(find).transpose()?.map(|rule| (rule, when.delay_s.unwrap_or(0.0)));
        if trigger == Trigger::Clock && after.is_none() {
            require(
                when.at_s.or(when.every_s).is_some(),
                "when",
                "nothing makes this rule fire",
                "add a key such as `at_s` or `press`",
            )?;
            require(
                !entry.repeat || when.every_s.is_some(),
                "repeat",
                "a time comes only once",
                "give `every_s` under `when`",
            )?;
        }
        let goes_by_the_clock = when.every_s.is_none() || trigger == Trigger::Clock;
        require(goes_by_the_clock, "when.every_s", "this rule does not go by the clock", "write `repeat = true`")?;
        let actions = self.link_actions(&entry.id, &entry.then)?;
        Ok(Rule {
            id: entry.id.clone(),
            at_s: when.at_s.unwrap_or(0.0),
            after,
            trigger,
            repeats: entry.repeat || when.every_s.is_some(),
            every_s: when.every_s,
            actions,
        })
    }

    pub(super) fn gaze_on(&self, key: &str, id: &str, within_deg: Option<f32>) -> Checked<Gaze> {
        Ok(Gaze { thing: self.find_thing(key, id)?, within_deg: within_deg.unwrap_or(LOOK_WITHIN_DEG) })
    }

    fn link_trigger(&self, when: &When) -> Checked<Trigger> {
        if let Some(buttons) = &when.press {
            return Ok(Trigger::Press(buttons.0.clone()));
        }
        if let Some(id) = &when.near {
            let within_m =
                when.within_m.ok_or_else(|| Problem::new("near", "how near is not said", "add `within_m`"))?;
            return Ok(Trigger::Near { thing: self.find_thing("near", id)?, within_m });
        }
        if let Some(id) = &when.enters {
            return self.find_area("enters", id).map(Trigger::Enters);
        }
        if let Some(id) = &when.touches {
            let thing = self.find_thing("touches", id)?;
            require(
                !matches!(thing, Target::Exhibit(_)),
                "touches",
                "an exhibit is too large to touch",
                "put an `[[object]]` on the spot",
            )?;
            return Ok(Trigger::Touches(thing));
        }
        if let Some(id) = &when.looks_at {
            return Ok(Trigger::LooksAt {
                gaze: self.gaze_on("looks_at", id, when.within_deg)?,
                for_s: when.for_s.unwrap_or(0.0),
            });
        }
        if let Some(label) = &when.operator {
            let fits = (1..=40).contains(&label.trim().chars().count());
            require(fits, "operator", "this label does not fit a button", "give it 1 to 40 letters")?;
            let is_plain = when.key.is_none_or(|key| key.is_ascii_alphanumeric());
            require(is_plain, "key", "this key cannot be used", "give one letter from a to z, or one digit")?;
            return Ok(Trigger::Operator { label: label.clone(), key: when.key.map(|key| key.to_ascii_uppercase()) });
        }
        when.event.as_deref().map_or(Ok(Trigger::Clock), |words| self.link_event(words))
    }

    fn link_event(&self, text: &str) -> Checked<Trigger> {
        let words: Vec<_> = text.split_whitespace().collect();
        let (source, kind, subject) = match words[..] {
            [source, kind, ref subject @ ..] => (Some(source), kind, subject.join(" ")),
            _ => (None, text.trim(), String::new()),
        };
        if let Some(source) = source {
            let others = ["trial", "user", "rule", "signal", "traffic", Game::ID, Sidekick::ID];
            find_id("event", "source", source, self.agents.iter().map(|agent| agent.id.as_str()).chain(others))?;
        }
        find_id("event", "event", kind, EVENT_KINDS.split_whitespace())?;
        if ["ask", "pick"].contains(&kind) {
            let help = "give the guide a question, or remove this rule";
            require(self.repertoire.is_some() || !self.dialogue.questions, "event", "nothing can be asked here", help)?;
            let known = Vec::from_iter(self.requests().into_iter().map(|request| request.subject(self)));
            if !subject.is_empty() && !known.is_empty() {
                find_id("event", "question", &subject, known.iter().map(String::as_str))?;
            }
        }
        if kind == "state" && !subject.is_empty() {
            self.find_state("event", &subject)?;
        }
        Ok(Trigger::Event {
            source: source.map(Into::into),
            kind: kind.into(),
            subject: Some(subject).filter(|it| !it.is_empty()),
        })
    }

    /// Refuses a rule that comes too late, as the trial ends by `end_s` or by another rule's clock.
    pub fn check_rules_can_fire(&self, end_s: Option<f32>) -> Checked {
        let rules = &self.experiment.rules;
        let is_by_clock = |index| chain(rules, index).all(|rule| rule.trigger == Trigger::Clock);
        let ends = (0..rules.len())
            .filter(|&index| is_by_clock(index))
            .filter_map(|index| Some(earliest_s(rules, index) + rules[index].end_in_s()?));
        let end_s = ends.chain(end_s).fold(f32::INFINITY, f32::min);
        for (index, rule) in rules.iter().enumerate().filter(|(_, rule)| !rule.id.is_empty()) {
            let at_s = earliest_s(rules, index);
            let message = format!(
                "the rule `{}` can never fire: it is due after {at_s} s, and the trial ends after {end_s} s",
                rule.id
            );
            require(
                at_s <= end_s,
                format!("rule.{index}.when"),
                message,
                "make the rule earlier, or the trial longer",
            )?;
        }
        Ok(())
    }
}

/// Gives the operator's rules that name no key the free digits, as far as those go.
fn assign_keys(rules: &mut [Rule]) -> Checked {
    let mut taken = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        if let Trigger::Operator { key: Some(key), .. } = rule.trigger {
            require(!taken.contains(&key), format!("rule.{index}.when.key"), "this key is taken", "choose another")?;
            taken.push(key);
        }
    }
    let mut free = ('1'..='9').filter(|digit| !taken.contains(digit));
    for rule in rules {
        if let Trigger::Operator { key: key @ None, .. } = &mut rule.trigger {
            *key = free.next();
        }
    }
    Ok(())
}

/// A rule, the one that it waits for, and so on.
fn chain(rules: &[Rule], index: usize) -> impl Iterator<Item = &Rule> {
    std::iter::successors(Some(&rules[index]), |rule| rule.after.map(|(other, _)| &rules[other]))
}

fn earliest_s(rules: &[Rule], index: usize) -> f32 {
    let rule = &rules[index];
    rule.after.map_or(0.0, |(other, delay_s)| earliest_s(rules, other) + delay_s).max(rule.at_s)
}

impl When {
    fn check(&self) -> Checked {
        for (key, value, range) in [
            ("at_s", self.at_s, 0.0..=7200.0),
            ("delay_s", self.delay_s, 0.0..=7200.0),
            ("every_s", self.every_s, 0.1..=7200.0),
            ("within_m", self.within_m, 0.05..=1000.0),
            ("for_s", self.for_s, 0.0..=600.0),
            ("within_deg", self.within_deg, 0.5..=90.0),
        ] {
            value.map_or(Ok(()), |value| check_range(key, value, range))?;
        }
        for (key, value, needed, is_there) in [
            ("delay_s", self.delay_s, "after", self.after.is_some()),
            ("within_m", self.within_m, "near", self.near.is_some()),
            ("for_s", self.for_s, "looks_at", self.looks_at.is_some()),
            ("within_deg", self.within_deg, "looks_at", self.looks_at.is_some()),
        ] {
            require(
                value.is_none() || is_there,
                key,
                format!("`{key}` goes with `{needed}`"),
                format!("add `{needed}`, or remove this key"),
            )?;
        }
        let ids = [
            ("near", &self.near),
            ("enters", &self.enters),
            ("touches", &self.touches),
            ("looks_at", &self.looks_at),
            ("event", &self.event),
            ("operator", &self.operator),
        ];
        require(self.key.is_none() || self.operator.is_some(), "key", "`key` goes with `operator`", "remove this key")?;
        let given = ids.into_iter().filter(|(_, id)| id.is_some()).map(|(key, _)| key);
        match self.press.iter().map(|_| "press").chain(given).collect::<Vec<_>>()[..] {
            [one, other, ..] => Err(Problem::new(
                other,
                format!("a rule cannot wait for both `{one}` and `{other}`"),
                "make two rules, and give the second `after`",
            )),
            _ => Ok(()),
        }
    }
}
