//! The running program: it wires the core to a headset or a window.
//!
//! A module may use those above it in this table, and no others.
//!
//! | Module | Holds |
//! |---|---|
//! | `process` | The start, the log file, GPU failures and the shutdown |
//! | `background` | Work off the frame's thread |
//! | `typesetter`, `sign_painter` | Text in any script, for the panel and for signs |
//! | `lsl` | A session's streams on the Lab Streaming Layer |
//! | `light_cache`, `scene_assets` | What a scene needs on the GPU, before it is uploaded |
//! | `overlay` | Marks that are drawn into a scene |
//! | `ui` | The panel and the operator window, which take plain data and return commands |
//! | `desktop` | The window, with its mouse and keys |
//! | `scene_view` | Animates and draws snapshots |
//! | `replay`, `demo` | A recording under the viewer's control; the unattended tour |
//! | `content` | Loads a scene, a session, a replay or a demo |
//! | `state` | What is going on, and the commands that change it |
//! | `presenter` | The state's picture and sound |
//! | `hearing` | The microphone, and what is heard through it |
//! | `app` | One frame of the state and its presenter, for any display |
//! | `frame_loop` | Frames for a headset or a window, until the program ends |
//! | `offscreen`, `benchmarks` | The commands that need a GPU but no frame loop |
//! | `doctor` | Checks the equipment |

mod app;
mod background;
mod benchmarks;
mod content;
pub mod demo;
mod desktop;
pub mod doctor;
#[expect(clippy::disallowed_methods, reason = "a window has no display clock")]
mod frame_loop;
mod hearing;
mod light_cache;
mod lsl;
mod offscreen;
mod overlay;
mod presenter;
mod process;
mod replay;
mod scene_assets;
mod scene_view;
mod sign_painter;
mod state;
mod typesetter;
pub mod ui;

pub use benchmarks::{FrameBench, VoiceBench, soak_test};
pub use content::{LoadedContent, SceneWatcher, StudyAssets, characters};
pub use demo::DemoContent;
pub use frame_loop::{Display, Settings};
pub use offscreen::{FrameSequence, ScreenshotOptions, contact_sheet, screenshot};
pub use process::{launch, log_file, watchdog};
pub use replay::Replay;
pub use ui::{ReplayCommand, SessionRequest, Viewpoint};
