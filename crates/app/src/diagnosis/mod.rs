//! Tests of the machine, for a player to tell us what it does.
//!
//! | module | job |
//! | --- | --- |
//! | `tumble`, `timing`, `drives` | the physics' hash; frames and steps; storage and the report |
//! | `controls` | what each pad, the keyboard and the mouse say |

mod controls;
mod drives;
mod timing;
mod tumble;

use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;

use client::Replica;
use net::{MILLISECOND, Micros};
use vfs::Task;

use crate::input::Input;
use crate::session::{Search, Services, Session};
use timing::Timing;
use tumble::Tumble;

const REPORT_HEADING: &str = "Crateyard report, format 1";
const WAITING: &str = "testing...";

/// A line of the diagnostics, on the screen and in the report.
#[derive(Clone)]
pub struct Finding {
    pub(crate) topic: &'static str,
    pub(crate) text: String,
    pub(crate) is_bad: bool,
}

impl Finding {
    pub fn good(topic: &'static str, text: String) -> Self {
        Self { topic, text, is_bad: false }
    }

    pub fn bad(topic: &'static str, text: String) -> Self {
        Self { topic, text, is_bad: true }
    }
}

/// What the worker has been asked to find out.
enum Asked {
    Waiting(Task<Vec<Finding>>),
    Known(Vec<Finding>),
}

impl Asked {
    fn poll(&mut self) -> Option<&[Finding]> {
        if let Self::Waiting(task) = self {
            let findings = task.poll()?;
            findings.iter().for_each(|it| log::info!("{}: {}", it.topic, it.text));
            *self = Self::Known(findings);
        }
        let Self::Known(findings) = self else { return None };
        Some(findings)
    }
}

pub(crate) struct Diagnosis {
    /// What only the platform knows.
    pub(crate) facts: Vec<Finding>,
    /// How long the last frame took, without waiting for the display.
    pub(crate) work: Micros,
    tumble: Tumble,
    timing: Timing,
    drives: Option<Asked>,
    report: Option<Asked>,
}

impl Diagnosis {
    pub(crate) fn new() -> Self {
        let (facts, timing) = Default::default();
        Self { facts, work: 0, tumble: Tumble::new(), timing, drives: None, report: None }
    }

    /// Takes each test a frame further, and saves the report once all have an outcome.
    pub(crate) fn advance(
        &mut self,
        now: Micros,
        input: &Input,
        session: &Session,
        services: &mut Services,
    ) -> Vec<Finding> {
        let drives = self.drives.get_or_insert_with(|| {
            Asked::Waiting(Task::start(&mut *services.worker, |it, _| drives::try_all(&**it)))
        });
        let drives = drives.poll().map(<[_]>::to_vec);
        // The other tests, and the making of the world, would be measured with the game.
        let awaits_world = session.world().is_none()
            && (session.is_at_home() || services.supplier.busy_with().is_some());
        if drives.is_some() && matches!(self.tumble, Tumble::Over(_)) && !awaits_world {
            self.timing.note_frame(now, session.world().map_or(0, Replica::step), self.work);
        }
        self.tumble.advance();

        let mut findings = self.facts.clone();
        let tests = [
            ("Frames", self.frames().map(|it| [it].into())),
            ("Steps", self.steps(services).map(|it| [it].into())),
            ("Physics", self.physics().map(|it| [it].into())),
            ("Network", network(session).map(|it| [it].into())),
            ("Storage", drives),
        ];
        let is_complete = tests.iter().all(|(_, outcome)| outcome.is_some());
        let waiting = |topic| [Finding::good(topic, WAITING.into())].into();
        for (topic, outcome) in tests {
            findings.extend(outcome.unwrap_or_else(|| waiting(topic)));
        }
        findings.extend(controls::describe(input));

        if is_complete && self.report.is_none() {
            let text = report(&findings, services.notices.problems());
            text.lines().for_each(|line| log::info!("{line}"));
            let known = services.files.folder.clone();
            self.report = Some(Asked::Waiting(Task::start(&mut *services.worker, move |it, _| {
                [drives::keep_report(&**it, known, &text)].into()
            })));
        }
        let saved = self.report.as_mut().and_then(Asked::poll);
        [saved.map_or_else(|| waiting("Report"), <[_]>::to_vec), findings].concat()
    }

    fn frames(&self) -> Option<Finding> {
        let timing::Rates { frames, mean_work, worst_work, .. } = self.timing.rates?;
        let text = format!("{frames:.1} a second, {mean_work:.1} ms each, {worst_work:.1} at most");
        Some(Finding::good("Frames", text))
    }

    fn steps(&self, services: &mut Services) -> Option<Finding> {
        let mut text = format!("{:.0} a second", self.timing.rates?.steps);
        services.host.visit(&mut |server| {
            if server.step_time() > 0.0 {
                _ = write!(text, ", {:.2} ms each", server.step_time() / MILLISECOND as f32);
            }
        });
        Some(Finding::good("Steps", text))
    }

    fn physics(&self) -> Option<Finding> {
        let Tumble::Over(outcome) = &self.tumble else { return None };
        Some(match *outcome {
            Ok(hash @ tumble::EXPECTED) => Finding::good("Physics", format!("{hash:016x}, right")),
            Ok(hash) => Finding::bad("Physics", format!("{hash:016x}, wrong")),
            Err(ref error) => Finding::bad("Physics", format!("{error}")),
        })
    }
}

/// The menus search for games meanwhile, which brings the network up.
fn network(session: &Session) -> Option<Finding> {
    let up = |text| Some(Finding::good("Network", text));
    match (session.trip(), &session.search) {
        (Some(trip), _) if trip.has_arrived() => up(format!("playing on {}", trip.address)),
        (Some(trip), _) => Some(Finding::bad("Network", format!("waiting for {}", trip.address))),
        (None, Search::Running(_)) => up(format!("up; games found: {}", session.found().count())),
        (None, Search::Failed(error)) => Some(Finding::bad("Network", format!("{error}"))),
        (None, Search::Off | Search::Starting) => None,
    }
}

fn report(findings: &[Finding], problems: &[String]) -> String {
    let mut text = format!("{REPORT_HEADING}\nVersion: {}\n", env!("CARGO_PKG_VERSION"));
    for Finding { topic, text: finding, is_bad } in findings {
        _ = writeln!(text, "{topic}: {finding}{}", if *is_bad { " (!)" } else { "" });
    }
    problems.iter().for_each(|problem| _ = writeln!(text, "Problem: {problem}"));
    text
}
