use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn sim(scene: &Path, seconds: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yard"));
    command.arg("sim").arg(scene).args(["--seconds", seconds, "--json"]).output().unwrap()
}

#[test]
fn it_prints_what_the_engine_gives_with_models_from_beside_the_scene() {
    let output =
        sim(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes/thin-on-mesh.toml"), "0.5");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut stage = scenes::builtin::stage("thin-on-mesh");
    (0..100).for_each(|_| stage.world.step());
    assert_eq!(
        (&report["steps"], &report["hash"]),
        (&100.into(), &format!("{:016x}", stage.world.hash()).into())
    );
    let (body, id) = (&report["bodies"]["thin3"], stage.body("thin3").unwrap());
    assert_eq!(
        body["position"][1].as_f64().unwrap() as f32,
        stage.world.pose(id).unwrap().position.y
    );
    assert_eq!(body["spin"][0].as_f64().unwrap() as f32, stage.world.spin(id).unwrap().x);
    assert!(body["asleep"] == false && report["step_us"].as_f64().unwrap() > 0.0);
}

#[test]
fn it_reads_utf_16_and_lists_what_left_the_world() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "\u{feff}body = [{ name = 'Zoë', sphere = 1 }]\r\n";
    std::fs::write(&file, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    let report: Value = serde_json::from_slice(&sim(file.path(), "30").stdout).unwrap();
    assert_eq!(report["left_world"][0], "Zoë");
}

#[test]
fn a_mistake_is_one_line_that_names_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\nbody = [{ name = 'a', sphere = -1 }]").unwrap();
    let output = sim(file.path(), "1");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty() && message.lines().count() == 1);
    assert!(
        message.contains(&format!("{:?}: line 2: body \"a\": a size must be", file.path())),
        "{message}"
    );
}

#[test]
fn a_run_is_at_most_an_hour() {
    let output = sim(Path::new("unread.toml"), "3601");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && message.contains("from 0 to 3600"), "{message}");
}
