//! `flush2d map`, run as a user runs it.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

struct Run {
    status: Option<i32>,
    out: String,
    errors: String,
    svg: String,
}

fn map(name: &str, text: &str, options: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_flush2d"));
    let output = command
        .current_dir(&folder)
        .args(["map", name])
        .args(options)
        .output()
        .unwrap();
    Run {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
        svg: fs::read_to_string(folder.path().join("out.svg")).unwrap_or_default(),
    }
}

impl Run {
    fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.errors);
        serde_json::from_str(&self.out).unwrap()
    }
}

const YARD: &str = r#"<map width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1"><tile id="1"><properties><property name="heavy" value="true"/></properties></tile></tileset>
<layer name="Low stones"><data encoding="csv">1,2,3</data></layer>
<objectgroup name="Fences"><object x="1" y="2" width="3" height="4"/>
<object id="5" name="&lt;pond&gt;&#x9b;" x="9" width="4" height="4"><ellipse/></object></objectgroup></map>"#;

#[test]
fn json_counts_cells_and_bodies_and_lists_what_was_skipped() {
    let found = map(
        "la cour é.TMX",
        YARD,
        &[
            "--layer",
            "low stones",
            "--layer",
            "Fences",
            "--ids",
            "1, 3",
            "--json",
        ],
    )
    .json();
    assert_eq!(
        (&found["solid_cells"], &found["static_bodies"]),
        (&json!(2), &json!(1))
    );
    assert_eq!(found["bodies"], json!([{ "rect": [1, 2, 3, 4] }]));
    assert_eq!(found["skipped"].as_array().unwrap().len(), 1);
    assert_eq!(found["skipped"][0]["shape"], "ellipse");
    assert_eq!(found["objects"][0]["rect"], json!([9, 0, 4, 4]));
}

#[test]
fn json_names_every_layer_by_its_path() {
    let grouped = YARD
        .replace("<objectgroup", r#"<group name="Farm"><objectgroup"#)
        .replace("</map>", "</group></map>");
    let found = map("a.tmx", &grouped, &["--layer", "Farm", "--json"]).json();
    assert_eq!(found["used"][0]["layer"], "Farm/Fences");
    assert_eq!(found["skipped"][0]["layer"], "Farm/Fences");
}

#[test]
fn a_convention_is_named_when_it_is_used() {
    let run = map("a.tmx", &YARD.replace("Low stones", "Walls"), &[]);
    assert!(
        run.out
            .starts_with("solid: 3 tiles of layer Walls, by its name\nnot solid: Fences\n"),
        "{}",
        run.out
    );
    assert!(
        run.out
            .ends_with("3 solid cells, 0 static bodies, 0 skipped\n"),
        "{}",
        run.out
    );
}

#[test]
fn an_unmarked_map_or_a_wrong_name_lists_the_layers_and_an_option() {
    for options in [&[][..], &["--layer", "Stones"], &["--property", "hevy"]] {
        let run = map("a.tmx", YARD, options);
        assert_eq!((run.status, run.out.as_str()), (Some(2), ""));
        for part in [
            "a.tmx: ",
            "'Low stones': 3 tiles",
            "Fences: 2 objects",
            "--layer 'Low stones'",
            "--property heavy",
        ] {
            assert!(run.errors.contains(part), "{part} in {}", run.errors);
        }
    }
}

#[test]
fn the_legend_that_an_error_suggests_works() {
    let grid = "#=~\n#.,\n";
    let run = map("a.txt", grid, &[]);
    assert!(
        run.errors.starts_with("flush2d: a.txt:1:2: "),
        "{}",
        run.errors
    );
    let suggested = run
        .errors
        .split("--legend '")
        .nth(1)
        .unwrap()
        .split('\'')
        .next()
        .unwrap();
    assert_eq!(
        map("a.txt", grid, &["--legend", suggested, "--json"]).json()["solid_cells"],
        2
    );
    let typed = "# = Solid, ==one-way ~=empty,,=wall";
    assert_eq!(
        map("a.txt", grid, &["--legend", typed, "--json"]).json()["solid_cells"],
        4
    );
}

#[test]
fn names_stay_text_in_the_picture_and_the_terminal() {
    let run = map("a.tmx", YARD, &["--layer", "Fences", "--svg", "out.svg"]);
    assert!(
        run.svg.contains("&lt;pond&gt;") && run.svg.contains(r#"class="body""#),
        "{}",
        run.svg
    );
    assert!(
        run.out.contains("<pond>") && !run.out.contains('\u{9b}'),
        "{}",
        run.out
    );
}

#[test]
fn bad_input_gives_the_file_the_place_and_status_2() {
    let run = map(
        "a.tmx",
        &YARD.replace("1,2,3", "1,b,3"),
        &["--svg", "out.svg"],
    );
    assert_eq!((run.status, run.svg.as_str()), (Some(2), ""));
    assert_eq!(
        run.errors,
        "flush2d: a.tmx:3:49: expected a tile id, found `b`\n"
    );
}

#[cfg(unix)]
#[test]
fn the_picture_goes_through_a_link_or_into_a_pipe_without_replacing_it() {
    let folder = tempfile::tempdir().unwrap();
    let [grid, file, link] = ["a.txt", "old.svg", "link"].map(|name| folder.path().join(name));
    fs::write(&grid, "#.\n").unwrap();
    fs::write(&file, "old").unwrap();
    let draw_through_link_to = |target: &std::path::Path| {
        std::os::unix::fs::symlink(target, &link).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_flush2d"));
        command.arg("map").arg(&grid).arg("--svg").arg(&link);
        let output = command.output().unwrap();
        assert!(output.status.success() && link.is_symlink());
        fs::remove_file(&link).unwrap();
        output.stdout
    };
    draw_through_link_to(&file);
    assert!(fs::read(&file).unwrap().starts_with(b"<svg"));
    assert!(draw_through_link_to("/dev/stdout".as_ref()).starts_with(b"<svg"));
}

#[test]
fn the_picture_never_replaces_the_map() {
    let run = map("out.svg", "#.\n", &["--svg", "./out.svg"]);
    assert_eq!((run.status, run.svg.as_str()), (Some(2), "#.\n"));
}
