use std::collections::BTreeSet;

use crate::testing::built_in_scene;
use animation::Viseme::*;
use assets::source::Kind;
use assets::voice::{Commentary, loudness};

fn shipped() -> Vec<Commentary> {
    Kind::Scene
        .built_in()
        .iter()
        .flat_map(|name| built_in_scene(name).commentaries().cloned().collect::<Vec<_>>())
        .collect()
}

#[test]
fn every_built_in_commentary_ships_its_clip_and_no_clip_is_left_over() {
    let counts = ["museum", "factory", "gym"].map(|name| built_in_scene(name).commentaries().count());
    assert_eq!(counts, [60, 5, 7]);
    let remedy = "run `copresence voice build SCENE --out assets/speech`, and delete the old clip";
    let wanted: BTreeSet<_> = shipped().iter().map(|it| it.clip.as_ref().expect(remedy).name.clone()).collect();
    let files: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/speech")).unwrap().flatten().collect();
    let names = files.iter().map(|file| file.file_name().into_string().unwrap()).filter(|name| name.ends_with(".ogg"));
    assert_eq!(names.collect::<BTreeSet<_>>(), wanted);
    assert!(files.iter().map(|file| file.metadata().unwrap().len()).sum::<u64>() <= 5_500_000);
}

/// The sound is the judge of Piper's timings, and they are the judge of what is found from loudness alone.
#[test]
fn the_shipped_clips_agree_with_their_timings() {
    const FRAME_S: f32 = 0.02;
    let (mut gaps_db, mut found, mut ends) = ([0.0; 3], 0, 0);
    // A guest's few words do not have every shape of the mouth.
    let long: Vec<_> = shipped().into_iter().filter(|it| it.script.length_s() > 8.0).step_by(3).collect();
    let count = long.len() as f32;
    for Commentary { script, clip, .. } in long {
        let recording = clip.unwrap().recording().unwrap();
        let levels_db = recording.levels_db(FRAME_S);
        assert!((recording.length_s() - script.length_s()).abs() < 0.03);
        let text = script.sentences.iter().map(|it| &it.text[..]).collect::<Vec<_>>().join(" ");
        let by_loudness = loudness::script(&recording, &text).sentences;
        for sentence in &script.sentences[..script.sentences.len() - 1] {
            let frame = (sentence.end_s / FRAME_S) as usize;
            assert!(levels_db[frame - 5..frame + 5].iter().all(|&level_db| level_db < -70.0), "{}", sentence.text);
            found += usize::from(
                by_loudness.iter().any(|it| it.text == sentence.text && (it.end_s - sentence.end_s).abs() < 0.25),
            );
            ends += 1;
        }
        for (gap_db, late_s) in gaps_db.iter_mut().zip([-0.06, 0.0, 0.06]) {
            let mean_db = |shapes: &[animation::Viseme]| {
                let is_shown =
                    |frame: &usize| shapes.contains(&script.visemes.at((*frame as f32 + 0.5) * FRAME_S - late_s));
                let frames: Vec<_> = (0..levels_db.len()).filter(is_shown).collect();
                frames.iter().map(|&frame| levels_db[frame].max(-60.0)).sum::<f32>() / frames.len() as f32
            };
            *gap_db += (mean_db(&[Aa, E, Oh]) - mean_db(&[Pp, Ff, Dd, Kk, Ss])) / count;
        }
    }
    println!("open over closed, 60 ms early, on time and late: {gaps_db:?} dB; {found} of {ends} ends found");
    assert!(gaps_db[1] > 8.0 && gaps_db[1] > gaps_db[0] && gaps_db[1] > gaps_db[2], "{gaps_db:?}");
    assert!(found * 10 >= ends * 9, "{found} of {ends}");
}
