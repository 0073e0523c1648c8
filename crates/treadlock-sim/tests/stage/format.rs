use treadlock_sim::stage::{Draft, EnemyKind, Grid, Piece, Spot, Stage, Wave};

const SAMPLE: &str = include_str!("version-1.stage");

fn refusal(text: &str) -> String {
    text.parse::<Stage>().unwrap_err().to_string()
}

#[test]
fn version_1_opens() {
    let stage: Stage = SAMPLE.parse().unwrap();
    assert_eq!((stage.name(), stage.level()), ("Pont d'Été", 7));
    assert_eq!((stage.piece_cols(), stage.piece_rows()), (24, 16));
    assert_eq!(
        Piece::ALL.map(|p| stage.grid().count(p)),
        [68, 8, 4, 8, 4, 4]
    );
    assert_eq!(
        [7, 8].map(|col| stage.piece(col, 3)),
        [Piece::Empty, Piece::Steel]
    );
    assert_eq!(stage.base(), Some(Spot::new(5, 6)));
    assert_eq!(stage.players()[1].pixels(), (64, 48));
    assert_eq!(stage.enemies(), [Spot::new(0, 0), Spot::new(10, 0)]);
    let roster: Vec<_> = stage.roster().map(EnemyKind::name).collect();
    assert_eq!(
        roster.join(" "),
        "basic basic basic fast power power armour"
    );
}

#[test]
fn a_draft_is_written_back_with_its_comments() {
    let written = SAMPLE.parse::<Draft>().unwrap().to_string();
    assert!(written.lines().eq(SAMPLE.lines()), "{written}");
}

#[test]
fn a_file_typed_by_hand_reads_like_a_clean_one() {
    let clean: Stage = SAMPLE.parse().unwrap();
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n\n  "),
        (": ", "\t= "),
        ("level", "LEVEL"),
        ("treadlock-stage 1", "Treadlock-Stage\t1"),
        (
            "3 basic, 1 fast, 2 power, 1 armour",
            "3*BASIC fast\t2 x Power; 1x armor",
        ),
        ("2,6 8,6", "(2, 6), (8, 6),"),
        ("....@@@@....", ".,.,.,.\t@ @ @ @,.,.,.,.,"),
    ] {
        let stage = SAMPLE.replace(from, to).parse();
        assert_eq!(stage.as_ref(), Ok(&clean), "{to:?}");
    }
}

#[test]
fn a_fault_is_reported_with_its_line_column_and_cause() {
    for (from, to, expected) in [
        (
            "stage 1",
            "stage 2",
            "line 1, column 17: stage format version 2 needs a newer",
        ),
        (
            "level: 7",
            "level: 36",
            "line 4, column 8: the level is from 1 to 35",
        ),
        ("level: 7", "levle: 7", "line 4, column 1: expected one of"),
        (
            "level: 7",
            "name: 7",
            "line 4, column 1: `name` is given twice",
        ),
        (
            "1 fast",
            "1 slow",
            "line 5, column 17: \"1 slow\" is not a wave",
        ),
        (
            "1 fast",
            "998 fast",
            "line 5, column 17: a stage has at most 999",
        ),
        ("5,6", "5", "line 6, column 7: the row is missing"),
        (
            "5,6",
            "11,6",
            "line 6, column 7: cell 11,6 is outside the map",
        ),
        (
            "10,6",
            "10,6 4,4",
            "line 7, column 27: `players` takes at most 4",
        ),
        (
            "10,0",
            "-1,0",
            "line 8, column 14: expected a cell's column",
        ),
        (
            "%%%%",
            "%%\u{1b}%",
            "line 12, column 7: unknown cell \"\\u{1b}\"",
        ),
        ("----", "---", "line 13, column 12: this row has 11 cells"),
        ("----", "-----", "line 13, column 13: this row has 13 cells"),
        ("----", "--E-", "line 6, column 7: the map has an E"),
    ] {
        let message = refusal(&SAMPLE.replace(from, to));
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_file_cut_off_before_its_fourth_row_is_refused() {
    let end = SAMPLE.find("~~..--").unwrap();
    for (cut, _) in SAMPLE[..end].char_indices() {
        assert!(refusal(&SAMPLE[..cut]).starts_with("line "));
    }
}

#[test]
fn what_is_left_out_gets_the_classic_default() {
    let stage = Draft::new(Grid::new(26, 26).unwrap()).build().unwrap();
    assert_eq!(stage.base().unwrap().pixels(), (96, 192));
    assert_eq!(
        stage.players().map(Spot::pixels)[..2],
        [(64, 192), (128, 192)]
    );
    let enemies: Vec<_> = stage.enemies().iter().map(|spot| spot.pixels()).collect();
    assert_eq!(enemies, [(96, 0), (192, 0), (0, 0)]);
    assert_eq!(stage.waves(), Wave::CLASSIC);
    assert_eq!(stage.roster().count(), 20);
}

#[test]
fn a_name_cannot_break_out_of_its_line() {
    let mut draft = Draft::new(Grid::new(26, 26).unwrap());
    draft.name = "One\nlevel: 9\u{1b}".into();
    let stage: Stage = draft.to_string().parse().unwrap();
    assert_eq!((stage.name(), stage.level()), ("One level: 9", 1));
}

#[test]
fn deserialising_checks_the_stage() {
    let stage: Stage = SAMPLE.parse().unwrap();
    let json = serde_json::to_string(&stage).unwrap();
    assert_eq!(serde_json::from_str::<Stage>(&json).unwrap(), stage);
    assert!(serde_json::from_str::<Stage>(&json.replace("5,6", "50,6")).is_err());
}
