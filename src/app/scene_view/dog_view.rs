//! The dog as it is drawn and heard.

use glam::{Mat4, Vec3};

use animation::dog::{Dog, DogMotion, DogRig};
use audio::{Emitter, SoundSource, dog_voice};
use base::space::at_height;
use render::{CharacterModel, ContactShadow, Person};
use sim::Snapshot;
use sim::sidekick::DogFocus;

/// Of whatever it looks at, other than the user's eyes.
const TARGET_HEIGHT_M: f32 = 1.2;

pub struct DogView {
    rig: DogRig,
    model: CharacterModel,
    /// While a scene with a dog is shown.
    pub body: Option<Dog>,
    motion: DogMotion,
}

impl DogView {
    pub fn new(rig: DogRig, model: CharacterModel) -> Self {
        Self { rig, model, body: None, motion: DogMotion::default() }
    }

    pub fn update(&mut self, snapshot: &Snapshot, share: f32, eyes: Vec3, dt_s: f32) {
        let Some((dog, it)) = snapshot.dog_between_ticks(share).zip(snapshot.scene.sidekick.as_ref()) else { return };
        let time_s = snapshot.time_s(share);
        let look_at = dog.attention(time_s).map(|attention| match attention {
            DogFocus::User => eyes,
            DogFocus::Target(index) => at_height(snapshot.locate(&it.targets[index]), TARGET_HEIGHT_M),
        });
        let feeling = dog.reacting(time_s).map(|reaction| (reaction.emotion, (time_s - reaction.began_s).max(0.0)));
        self.motion = DogMotion { place: dog.place, velocity: dog.velocity, look_at, feeling };
        self.body.get_or_insert_with(|| Dog::new(&self.rig, dog.place)).advance(&self.rig, &self.motion, dt_s);
    }

    pub fn draw<'a>(&'a self, people: &mut Vec<Person<'a>>, joints: &mut Vec<Mat4>, contacts: &mut Vec<ContactShadow>) {
        let Some(body) = &self.body else { return };
        people.push(Person::new(&self.model, joints.len()));
        body.write_skinning(&self.rig, joints);
        contacts.push(ContactShadow::under_dog(&body.place()));
    }

    pub fn voice(&self) -> Option<Emitter> {
        let (body, (emotion, at_s)) = self.body.as_ref().zip(self.motion.feeling)?;
        let source = SoundSource::Recording { recording: dog_voice(emotion), at_s, until_s: f32::MAX };
        Some(Emitter { id: 0, position: body.mouth(&self.rig), source })
    }
}
