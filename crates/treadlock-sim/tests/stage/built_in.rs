use treadlock_sim::stage::{arenas, built_in, campaign};

#[test]
fn no_built_in_stage_has_a_problem() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/stages");
    let mut files = 0;
    for entry in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let draft: treadlock_sim::stage::Draft = text.parse().unwrap();
        assert_eq!(draft.problems(), [], "{}", draft.name);
        files += 1;
    }
    assert_eq!(files, campaign().len() + arenas().len());
}

#[test]
fn numbers_run_from_one_through_the_campaign_into_the_arenas() {
    assert_eq!(built_in(0), None);
    assert_eq!(built_in(1), campaign().first());
    assert_eq!(built_in(campaign().len() + 1), arenas().first());
    assert_eq!(built_in(campaign().len() + arenas().len() + 1), None);
}
