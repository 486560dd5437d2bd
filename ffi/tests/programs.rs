//! Builds the programs in `programs/` and in the manual against the libraries, and runs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The folder with `libdevblas.so` and `.a`, which `cargo test` does not build by itself.
static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    let profile = folder.file_name().unwrap().to_str().unwrap().replace("debug", "dev");
    // With the tests selected, Cargo picks the same features as before and rebuilds no dependency.
    run(Command::new(env!("CARGO")).args([
        "build",
        "--workspace",
        "--lib",
        "--test",
        "programs",
        "--profile",
        &profile,
    ]));
    folder
});

fn run(command: &mut Command) {
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    print!("{}", String::from_utf8_lossy(&output.stdout));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
}

/// Compiles a file in `programs/`, or one given by its whole path.
fn build(source: &str, link: &[String]) -> PathBuf {
    let (source, folder) = (Path::new("tests/programs").join(source), env!("CARGO_TARGET_TMPDIR"));
    let program = Path::new(folder).join(source.file_name().unwrap().to_string_lossy().replace('.', "_"));
    let compiler: &[&str] = match source.extension().unwrap().to_str() {
        Some("c") => &["cc", "-std=c99", "-Wextra"],
        Some("f90") => &["gfortran", "-std=f2018", "-J", folder],
        _ => &["c++", "-std=c++17", "-Wextra"],
    };
    let flags = [&compiler[1..], &["-Wall", "-pedantic", "-Werror", "-pthread", "-Iinclude"]].concat();
    run(Command::new(compiler[0]).args(flags).arg(source).args(link).arg("-o").arg(&program));
    program
}

fn build_and_run(source: &str, link: &[String]) {
    // `DEVBLAS_TEST_RUNNER` is a command to run each program under, such as valgrind.
    run(Command::new("sh").args(["-c", "exec $DEVBLAS_TEST_RUNNER \"$0\""]).arg(build(source, link)));
}

fn shared() -> [String; 3] {
    [format!("-L{}", LIBRARIES.display()), format!("-Wl,-rpath,{}", LIBRARIES.display()), "-ldevblas".into()]
}

fn drop_in() -> [String; 3] {
    shared().map(|flag| flag.replace("-ldevblas", "-ldevblas_blas"))
}

#[test]
fn gemm_from_cpp() {
    build_and_run("gemm.cpp", &shared());
}

#[test]
fn portable_aliases() {
    build_and_run("aliases.cpp", &shared());
}

#[test]
fn boxes_callbacks_and_accounting() {
    build_and_run("runtime.cpp", &shared());
}

#[test]
fn cuda_c_on_the_cpu() {
    build_and_run("kernels.cpp", &shared());
}

#[test]
fn routines_from_cpp() {
    build_and_run("routines.cpp", &shared());
}

#[test]
fn the_eigensolver_from_cpp() {
    build_and_run("solver.cpp", &shared());
}

#[test]
fn the_drop_in_library_in_place_and_on_copies() {
    let mut program = Command::new(build("drop_in.cpp", &drop_in()));
    run(&mut program);
    run(program.env("DEVBLAS_OFFLOAD", "always").env("DEVBLAS_NUM_THREADS", "3"));
    let output = program.env("DEVBLAS_DEVICE", "abacus").output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("dgemm_: DEVBLAS_DEVICE is"));
}

#[test]
fn a_fork_at_each_step_of_the_first_call() {
    let mut program = Command::new(build("first_call.cpp", &[&drop_in()[..], &["-ldl".into()]].concat()));
    run(&mut program);
    run(program.env("DEVBLAS_OFFLOAD", "always"));
}

#[test]
fn plain_c_with_the_static_library() {
    build_and_run("overlap.c", &[format!("{}/libdevblas.a", LIBRARIES.display()), "-lm".into(), "-ldl".into()]);
}

#[test]
fn the_report_from_c_and_calls_as_nvtx_ranges() {
    let (program, folder) = (build("report.c", &shared()), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let stand_in = build("nvtx.c", &["-shared".into(), "-fPIC".into()]);
    fs::rename(stand_in, folder.join("libnvtx3interop.so.1")).unwrap();
    for (tool, has_ranges) in [("", false), ("tool.so", true)] {
        let variables = [("LD_LIBRARY_PATH", folder.as_os_str()), ("NVTX_INJECTION64_PATH", tool.as_ref())];
        let output = Command::new(&program).envs(variables).env("CUDA_VISIBLE_DEVICES", "").output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && text.contains("[devblas_properties][devblas_memory_info]") == has_ranges,
            "{text}"
        );
    }
}

/// Each block of code in the README and the manual: the name of its page, its language, and the code.
fn blocks() -> Vec<[String; 3]> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut blocks = Vec::new();
    for page in pages.chain([root.join("README.md")]).filter(|page| page.extension().is_some_and(|end| end == "md")) {
        let (name, text) = (page.file_stem().unwrap().to_string_lossy(), fs::read_to_string(&page).unwrap());
        let parts = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
        blocks.extend(parts.map(|(language, code)| [&name, language, code].map(String::from)));
    }
    blocks
}

/// Compiles each block in a language as a file, and runs those that are programs. Those with MPI are a set apart.
fn check_manual(language: &str, extension: &str, with_mpi: bool, flags: &[String]) {
    let mut blocks = blocks();
    blocks.retain(|[_, other, code]| other == language && code.contains("<mpi.h>") == with_mpi);
    assert!(!blocks.is_empty(), "the manual has no {language}");
    for (index, [page, _, code]) in blocks.into_iter().enumerate() {
        let source = format!("{}/{page}-{index}.{extension}", env!("CARGO_TARGET_TMPDIR"));
        fs::write(&source, &code).unwrap();
        if code.contains("int main(") || code.contains("end program") {
            build_and_run(&source, flags);
        } else {
            build(&source, &[flags, &["-c".into()]].concat());
        }
    }
}

#[test]
fn the_code_in_the_manual() {
    check_manual("c", "c", false, &shared());
    check_manual("cpp", "cpp", false, &shared());
    for [page, language, _] in blocks() {
        let is_checked = match &*language {
            "rust" | "rust,no_run" => include_str!("../../src/lib.rs").contains(&format!("/{page}.md")),
            "cmake" => include_str!("../../scripts/check-install").contains(&format!("/{page}.md")),
            other => ["c", "cpp", "fortran", "sh", "toml", "text"].contains(&other),
        };
        assert!(
            is_checked,
            "nothing compiles the `{language}` block in {page}.md; Rust pages are listed in src/lib.rs"
        );
    }
}

#[test]
#[ignore = "needs Open MPI"]
fn the_mpi_code_in_the_manual() {
    let flags = Command::new("mpicc").arg("--showme:compile").output().unwrap().stdout;
    check_manual("c", "c", true, &Vec::from_iter(String::from_utf8_lossy(&flags).split_whitespace().map(String::from)));
}

#[test]
fn owners_and_templates_in_cpp() {
    build_and_run("wrappers.cpp", &shared());
}

#[test]
#[ignore = "needs gfortran"]
fn the_fortran_module() {
    let module = build(concat!(env!("CARGO_MANIFEST_DIR"), "/include/devblas.f90"), &["-c".into()]);
    let link = [&[module.display().to_string()], &shared()[..]].concat();
    build_and_run("module.f90", &link);
    check_manual("fortran", "f90", false, &link);
}
