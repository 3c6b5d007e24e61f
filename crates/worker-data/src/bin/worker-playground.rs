//! As much of the workbench as the playground needs.

fn main() {
    sesamoid_worker_data::serve_workbench(workbench::Workbench::answer_playground_json);
}
