use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use image::{ImageFormat, Rgb, RgbImage};

use super::*;
use crate::cast::tests::{empty_library, fixtures, refusal};
use crate::mirror::{Checksum, blob_id};

enum Reply {
    Whole(Vec<u8>),
    /// Hangs up halfway.
    Half(Vec<u8>),
    Status(u16),
    /// Too many requests, with this `Retry-After`.
    Later(&'static str),
}

struct Server {
    address: String,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// On loopback. `reply` gets the path, and how often it was asked for before.
    fn start(reply: impl Fn(&str, usize) -> Reply + Send + 'static) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Server { address: format!("http://{}/", listener.local_addr().unwrap()), asked: Arc::default() };
        let asked = server.asked.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let path = request[0].split(' ').nth(1).unwrap();
                let before = asked.lock().unwrap().iter().filter(|earlier| *earlier == path).count();
                asked.lock().unwrap().push(path.into());
                let mut header = String::new();
                let (status, length, body) = match reply(path, before) {
                    Reply::Whole(body) => (200, body.len(), body),
                    Reply::Half(body) => (200, body.len(), body[..body.len() / 2].into()),
                    Reply::Status(status) => (status, 0, Vec::new()),
                    Reply::Later(when) => {
                        header = format!("Retry-After: {when}\r\n");
                        (429, 0, Vec::new())
                    }
                };
                let head =
                    format!("HTTP/1.1 {status} X\r\n{header}Content-Length: {length}\r\nConnection: close\r\n\r\n");
                drop(stream.write_all(&[head.into_bytes(), body].concat()));
            }
        });
        server
    }

    fn requests(&self) -> usize {
        self.asked.lock().unwrap().len()
    }
}

fn fetch<T>(library: &Library, address: &str, work: impl FnOnce(Fetch) -> Result<T>) -> (Result<T>, String) {
    let (mut mirror, mut said) = (Mirror::new(address).unwrap(), String::new());
    mirror.sleep = Box::new(drop);
    let outcome = work(Fetch { library, mirror, again: false, report: &mut |line| said += &format!("{line}\n") });
    (outcome, said)
}

/// What belongs at a path.
fn content(path: &str) -> Vec<u8> {
    let Ok(format) = ImageFormat::from_path(path) else { return fixtures::fbx(&["body"]).into() };
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(4, 4, Rgb([200, 0, 0])).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn person(name: &str) -> Item {
    let remote = |path: String| RemoteFile {
        commit: "abc",
        checksum: Some(Checksum::GitBlob(blob_id(&content(&path)).leak())),
        path,
    };
    let (fbx, texture) = (format!("{name}/Export/{name}.fbx"), format!("{name}/Textures/body_color.tga"));
    Item { name: name.into(), fbx: remote(fbx), facial: None, textures: vec![remote(texture)], is_clip: false }
}

#[test]
fn ids_are_those_of_git() {
    assert_eq!(blob_id(b"hello\n"), "ce013625030ba8dba906f756967f9e9ca394464a");
}

#[test]
fn a_fetch_outlasts_errors_cuts_and_corruption_and_is_not_repeated() {
    let server = Server::start(|path, before| match before {
        0 => Reply::Status(503),
        1 => Reply::Half(content(path)),
        2 => Reply::Whole(b"<html>Sign in to the network</html>".into()),
        _ => Reply::Whole(content(path)),
    });
    let ((_home, library), address) = (empty_library(), format!("{}{{commit}}", server.address));
    fetch(&library, &address, |mut fetch| fetch.items(&[person("Ann")])).0.unwrap();
    assert_eq!(library.load("Ann").unwrap().images.len(), 1);
    assert_eq!((server.requests(), server.asked.lock().unwrap()[0].as_str()), (8, "/abc/Ann/Export/Ann.fbx"));

    assert_eq!(fetch(&library, &address, |mut fetch| fetch.items(&[person("Ann")])).1, "have Ann already\n");
    assert_eq!(server.requests(), 8);
    fetch(&library, &address, |fetch| Fetch { again: true, ..fetch }.items(&[person("Ann")])).0.unwrap();
    assert_eq!(server.requests(), 10);
}

#[test]
fn a_wrong_or_absent_avatar_is_left_out_and_the_rest_arrive() {
    let server = Server::start(|path, _| match path {
        "/Ann/Textures/body_color.tga" => Reply::Whole(content("other.png")),
        "/Bo/Export/Bo.fbx" | "/Cy/Textures/body_color.tga" => Reply::Status(404),
        _ if path.starts_with("/Di/Textures") => Reply::Status(404),
        _ => Reply::Whole(content(path)),
    });
    let (_home, library) = empty_library();
    let (outcome, said) =
        fetch(&library, &server.address, |mut fetch| fetch.items(&["Ann", "Bo", "Cy", "Di"].map(person)));
    assert_eq!(outcome.unwrap(), ["Ann", "Bo"]);
    for expected in
        ["body_color.tga is not the file", "there is no http://", "body_color.png, unchecked", "plain colour"]
    {
        assert!(said.contains(expected), "{said}");
    }
    assert_eq!(library.imported(), ["Cy", "Di"]);
    assert_eq!(fs::read_dir(&library.folder).unwrap().count(), 2);
}

#[test]
fn clips_that_a_mirror_lacks_or_has_wrong_are_done_without() {
    let server =
        Server::start(|path, _| if path.contains("walk") { Reply::Whole(vec![0; 9]) } else { Reply::Status(404) });
    let ((_home, library), clips) = (empty_library(), Vec::from_iter(catalogue::clips()));
    let (outcome, said) = fetch(&library, &server.address, |mut fetch| fetch.items(&clips));
    assert!(outcome.is_ok() && library.clips().is_empty());
    assert_eq!(said.matches("skipped").count(), clips.len(), "{said}");
}

#[test]
fn a_server_that_keeps_hanging_up_ends_the_fetch_and_leaves_nothing() {
    let (server, (_home, library)) = (Server::start(|path, _| Reply::Half(content(path))), empty_library());
    let unchecked = Item { fbx: catalogue::unchecked("Ann.fbx"), ..person("Ann") };
    let message = refusal(fetch(&library, &server.address, |mut fetch| fetch.items(&[unchecked, person("Bo")])).0);
    assert!(message.contains("Ann.fbx") && message.contains("after 4 tries"), "{message}");
    assert!(server.requests() == 4 && !library.folder.exists());
}

#[test]
fn a_server_that_limits_requests_is_waited_for_as_it_asks_and_named_as_the_cause() {
    let waits_and_outcome = |reply: fn(&str, usize) -> Reply| {
        let (server, (_home, library), (sender, waits)) =
            (Server::start(reply), empty_library(), std::sync::mpsc::channel());
        let (outcome, _) = fetch(&library, &server.address, |mut fetch| {
            fetch.mirror.sleep = Box::new(move |pause: Duration| sender.send(pause.as_secs()).unwrap());
            fetch.items(&[person("Ann")])
        });
        (Vec::from_iter(waits.try_iter()), outcome)
    };
    let (waits, outcome) = waits_and_outcome(|path, before| match before {
        0 if path.ends_with("fbx") => Reply::Later("42"),
        1 => Reply::Later("Sun, 06 Nov 1994 08:49:37 GMT"),
        2 => Reply::Status(429),
        _ => Reply::Whole(content(path)),
    });
    assert!(waits == [42, 0, 120] && outcome.is_ok(), "{waits:?}");
    let (waits, outcome) = waits_and_outcome(|_, _| Reply::Later("3600"));
    let message = refusal(outcome);
    assert!(waits.is_empty() && message.contains("limits") && message.contains("in 60 min"), "{message}");
}

#[test]
fn a_wrong_name_or_address_is_refused_before_any_download() {
    let (server, (_home, library)) = (Server::start(|_, _| Reply::Status(404)), empty_library());
    let names = ["Male_Adult_01".into(), "Femal_Adult_02".into()];
    assert!(refusal(fetch(&library, &server.address, |fetch| fetch.run(&names)).0).contains("mean `Female_Adult_02`"));
    assert_eq!(server.requests(), 0);
    assert!(refusal(Mirror::new("C:\\Rocketbox")).contains("cast import"));
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn real_avatars_match_their_ids_and_come_with_the_clips() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/rocketbox/library");
    let server = Server::start(move |path, _| fs::read(root.join(&path[1..])).map_or(Reply::Status(404), Reply::Whole));
    let (_home, library) = empty_library();
    let names = ["Female_Adult_02", "Female_Adult_10", "Male_Adult_09_facial", "Male_Child_01"];
    let run = || fetch(&library, &server.address, |fetch| fetch.run(&names.map(String::from)));
    run().0.unwrap();
    assert_eq!(library.imported(), names);
    assert_eq!(library.load(names[1]).unwrap().images.len(), 5);
    let has_shapes = names.map(|name| !library.load(name).unwrap().shape_offsets.is_empty());
    assert_eq!(has_shapes, [true, false, true, false]);
    let clip = |name: &str| fetch(&library, &server.address, |fetch| fetch.run(&[name.into()])).0;
    clip("F_Drink_Drinking").unwrap();
    assert!(library.imported_clips().contains(&"f_drink_drinking".into()));
    assert!(refusal(clip("f_idle_cough_01")).contains("could not fetch f_idle_cough_01"));
    assert!(library.clips().contains(&"m_walk_fast_01".into()) && run().1.contains("have m_walk_fast_01 already"));
}
