//! What the guide said and was asked, from the events.

use super::RecordedEvent;
use super::series::Series;
use crate::event::{Event, UserEvent};
use base::clock::seconds;
use scene::Scene;
use scene::repertoire::{Heard, Request};
use sim::event::{Event as Simulated, NarrationEvent};
use sim::narration::Speaking;

/// It stays silent where the scene's commentary has since lost the sentence.
pub fn read(events: &[RecordedEvent], scene: &Scene) -> Series<Option<Speaking>> {
    let (mut series, mut speaking, mut said) = (Series::default(), None, vec![0; scene.exhibits.len()]);
    for recorded in events {
        let Some(Event::Simulation(Simulated::Narration { exhibit, what })) = recorded.event else { continue };
        let Some(script) = scene.exhibits[exhibit].spoken.as_ref().map(|spoken| &spoken.script) else { continue };
        let time_s = seconds(recorded.tick) as f32;
        if what == NarrationEvent::Starts {
            said[exhibit] = 0;
        }
        said[exhibit] += usize::from(what == NarrationEvent::EndsSentence);
        let sentence = Some(said[exhibit]).filter(|&sentence| sentence < script.sentences.len());
        let own = speaking.filter(|it: &Speaking| it.exhibit == exhibit);
        speaking = match what {
            NarrationEvent::Starts | NarrationEvent::Resumes => sentence.map(|sentence| {
                let from_s = script.start_s(sentence);
                Speaking { exhibit, began_s: time_s, from_s, sentence, pointed_s: None, looks_at_exhibit: false }
            }),
            NarrationEvent::EndsSentence => own.zip(sentence).map(|(it, sentence)| Speaking { sentence, ..it }),
            NarrationEvent::Points => own.map(|it| Speaking { pointed_s: Some(time_s), ..it }),
            NarrationEvent::BreaksOff | NarrationEvent::Ends => None,
        };
        series.push(recorded.tick, speaking);
    }
    series
}

pub fn requests(events: &[RecordedEvent]) -> Series<(Request, u64)> {
    let mut series = Series::default();
    for recorded in events {
        if let Some(Event::User(UserEvent::Heard(Heard::Asks(request)))) = recorded.event {
            series.push(recorded.tick, (request, recorded.tick));
        }
    }
    series
}
