//! The files of a trial's folder.

pub(crate) mod cells;
pub mod columns;
mod rows;
mod voice;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::Sample;
use crate::event::Event;
use columns::{ACTS_FILE, AGENTS_FILE, EVENTS_FILE, ITEMS_FILE, USER_FILE, VEHICLES_FILE};
use rows::{Row, Times};
pub use voice::VOICE_FILE;
use voice::VoiceFile;

/// A file that only grows, and is made once it has a header. What a full disk refuses waits in memory.
struct CsvFile {
    path: PathBuf,
    pending: Vec<u8>,
    has_header: bool,
}

impl CsvFile {
    fn add_header(&mut self, row: &Row) {
        self.pending.extend(csv_line(row.columns.iter().map(|&column| column.into())));
        self.has_header = true;
    }

    fn add(&mut self, row: Row) {
        if !self.has_header {
            self.add_header(&row);
        }
        self.pending.extend(csv_line(row.cells));
    }

    fn sync(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::options().append(true).create(true).open(&self.path)?;
        while !self.pending.is_empty() {
            match file.write(&self.pending)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => drop(self.pending.drain(..written)),
            }
        }
        file.sync_data()
    }
}

/// Writes a trial's samples.
pub struct TrialFiles {
    /// In the order of `NAMES`.
    files: [CsvFile; Self::NAMES.len()],
    agent_ids: Vec<String>,
    /// From the first sample on. It stays off the disk until it has a sound.
    voice: Option<VoiceFile>,
}

impl TrialFiles {
    pub const NAMES: [&str; 6] = [USER_FILE, AGENTS_FILE, EVENTS_FILE, VEHICLES_FILE, ITEMS_FILE, ACTS_FILE];

    pub fn new(folder: &Path, agent_ids: Vec<String>) -> Self {
        let mut files =
            Self::NAMES.map(|name| CsvFile { path: folder.join(name), pending: Vec::new(), has_header: false });
        // These three are there even if they have no row.
        let [user, agents, events, ..] = &mut files;
        let blank = Sample::of_user(Default::default(), 0.0, Default::default(), Default::default());
        user.add_header(&rows::of_user(Times::default(), &blank));
        agents.add_header(&rows::of_agent(Times::default(), "", &Default::default(), ""));
        events.add_header(&rows::of_event(Times::default(), &Event::Start, &blank.scene));
        Self { files, agent_ids, voice: None }
    }

    pub fn add(&mut self, session_s: f64, sample: &Sample) {
        let (times, scene) = (Times { trial_s: sample.time_s, session_s }, &*sample.scene);
        let [user, agents, events, vehicles, items, acts] = &mut self.files;
        self.voice.get_or_insert_with(|| VoiceFile::new(user.path.with_file_name(VOICE_FILE), session_s));
        user.add(rows::of_user(times, sample));
        for (id, agent) in self.agent_ids.iter().zip(&sample.agents).filter(|(_, agent)| agent.is_present) {
            agents.add(rows::of_agent(times, id, agent, agent.look.target.id(scene)));
        }
        if let Some(dog) = &sample.dog {
            agents.add(rows::of_dog(times, dog));
        }
        for event in &sample.events {
            events.add(rows::of_event(Times { session_s: session_s + sample.offset_s(event), ..times }, event, scene));
        }
        for vehicle in &sample.vehicles {
            vehicles.add(rows::of_vehicle(times, vehicle));
        }
        for (id, pose) in &sample.items {
            items.add(rows::of_item(times, id, *pose));
        }
        for act in &sample.acts {
            let shown = Times { session_s: session_s + f64::from(sample.input.shown_in_s), ..times };
            acts.add(rows::of_act(shown, &self.agent_ids[act.agent], act, scene));
        }
    }

    /// The last of `samples` was heard at `session_s`.
    pub fn add_voice(&mut self, session_s: f64, samples: &[f32]) {
        if let Some(voice) = &mut self.voice {
            voice.add(session_s, samples);
        }
    }

    /// Returns once all rows so far are on disk.
    pub fn sync(&mut self) -> Result<()> {
        for file in &mut self.files {
            file.sync().with_context(|| format!("cannot write `{}`", file.path.display()))?;
        }
        self.voice.as_mut().map_or(Ok(()), VoiceFile::sync)
    }
}

pub fn csv_line(cells: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any record");
    writer.into_inner().expect("memory takes any record")
}

/// An apostrophe keeps a spreadsheet from running someone's words as a formula.
pub fn text_cell(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}
