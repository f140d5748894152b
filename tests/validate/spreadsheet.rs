//! Results files through LibreOffice Calc, in an English and a German locale.

use std::path::Path;
use std::process::Command;

const ORGOT: &str = env!("CARGO_BIN_EXE_orgot");

fn run_command(command: &mut Command, directory: &Path) -> String {
    let output = command.current_dir(directory).output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Gives Calc a profile of its own, whose locale decides how numbers are saved.
fn create_profile(directory: &Path, locale: &str) -> String {
    let profile = directory.join(locale);
    std::fs::create_dir_all(profile.join("user")).unwrap();
    let settings = format!(
        r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{locale}</value></prop></item></oor:items>"#
    );
    std::fs::write(profile.join("user/registrymodifications.xcu"), settings).unwrap();
    format!("-env:UserInstallation=file://{}", profile.display())
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let experiment = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/experiment-format-1.json");
    let files = ["labels.csv", "drift.csv", "growth.csv"];
    for (source, file) in [experiment, "drift", "growth"].into_iter().zip(files) {
        run_command(Command::new(ORGOT).args(["sweep", source, "--csv", file]), directory);
    }
    let read = |file: &str| std::fs::read(directory.join(file)).unwrap();
    // The filter's options: the delimiter and the quote as ASCII codes, the encoding (76 is UTF-8
    // and 1 is Windows-1252), the first line, column formats, the locale's LCID, whether all text
    // is quoted, and whether dates and truth values are detected.
    for (locale, lcid, delimiter) in [("en-US", 1033, b','), ("de-DE", 1031, b';')] {
        let profile = create_profile(directory, locale);
        for encoding in [76, 1] {
            let saved_directory = format!("{locale}-{encoding}");
            let mut calc = Command::new(std::env::var("SOFFICE").unwrap_or("soffice".into()));
            calc.args([&profile, "--headless"])
                .arg(format!(
                    "--infilter=Text - txt - csv (StarCalc):44,34,76,1,,{lcid},false,true"
                ))
                .arg("--convert-to")
                .arg(format!("csv:Text - txt - csv (StarCalc):{delimiter},34,{encoding},1"));
            run_command(calc.args(["--outdir", &saved_directory]).args(files), directory);
            let saved_labels = read(&format!("{saved_directory}/labels.csv"));
            let has_lost_point = String::from_utf8_lossy(&saved_labels).contains(";125;");
            assert_eq!(has_lost_point, locale == "de-DE", "the locale must be in effect");
            for file in files {
                let saved = format!("{saved_directory}/{file}");
                run_command(
                    Command::new(ORGOT).args(["join", &saved, "--csv", "joined.csv"]),
                    directory,
                );
                assert!(read("joined.csv") == read(file), "{saved}");
                println!("{saved}: the same rows");
            }
        }
    }
}
