//! All that is said in a loaded scene, and whether its clips are up to date.

use std::path::{Path, PathBuf};

use crate::Scene;
use assets::voice::{ClipWarning, Commentary, VoiceSource, speech_folder};
use base::check::Problem;

impl Scene {
    pub fn commentaries(&self) -> impl Iterator<Item = &Commentary> {
        self.spoken().map(|(.., commentary)| commentary)
    }

    /// All that is said, each with its key and its id.
    pub fn spoken(&self) -> impl Iterator<Item = (String, &str, &Commentary)> {
        let exhibits = self.exhibits.iter().enumerate();
        let exhibits = exhibits
            .filter_map(|(index, it)| Some((format!("exhibit.{index}.commentary"), &it.id[..], it.spoken.as_deref()?)));
        exhibits.chain(self.utterances.iter().map(|it| (it.key.clone(), &it.id[..], &*it.spoken)))
    }

    /// What a change to its clips would show in.
    pub fn speech_files(&self) -> impl Iterator<Item = PathBuf> {
        let own =
            self.exhibits.iter().filter_map(|exhibit| Some(self.path.with_file_name("").join(exhibit.clip.as_ref()?)));
        let sounds = self.experiment.sounds.iter().map(|sound| self.path.with_file_name("").join(&sound.reference));
        own.chain(sounds).chain(self.commentaries().next().map(|_| speech_folder(&self.path)))
    }

    pub fn decode_clips(&self) -> anyhow::Result<()> {
        self.experiment.sounds.iter().try_for_each(|sound| sound.clip.sound().map(drop))?;
        self.commentaries().flat_map(|commentary| &commentary.clip).try_for_each(|clip| clip.recording().map(drop))
    }

    /// The commentaries that may not sound as they read. `file` is the scene or study that the user named.
    pub fn clip_warnings(&self, file: &Path) -> Vec<(ClipWarning, Problem)> {
        let explain = |(key, id, commentary): (String, &str, &Commentary)| {
            let noun = if key.ends_with("commentary") { "commentary on" } else { "line" };
            let warning = commentary.warning()?;
            let run = format!("run `copresence voice build {}`", file.display());
            let (message, help) = match (warning, &commentary.origin) {
                (ClipWarning::NeverBuilt, _) => (format!("the {noun} `{id}` has no clip"), run),
                (ClipWarning::Stale, _) => (format!("the clip for `{id}` is older than its text or voice"), run),
                (ClipWarning::OwnIsOlderThanText, VoiceSource::Own(receipt)) => (
                    format!("the recording for `{id}` is older than its text"),
                    format!("record it again. If it still fits, delete `{}` and {run}", receipt.path.display()),
                ),
                _ => (
                    format!("the recording for `{id}` is older than the scene's file, and perhaps than its text"),
                    format!("if it says what the text does, {run} to note that"),
                ),
            };
            Some((warning, Problem::new(key, message, help)))
        };
        self.spoken().filter_map(explain).collect()
    }
}
