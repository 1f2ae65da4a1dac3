//! `kubesmith docs` and `generate --emit html`.

use std::path::Path;

use kubesmith_tests::{list_files, read, write};
use serde_json::json;
use tempfile::TempDir;

use crate::browser::Browser;
use crate::{crd, kubesmith};

const HOSTILE_TEXT: &str = "</script><script>window.injected = 1</script> <img src=x onerror=\"window.injected = 1\"> \
    &amp; [a](javascript:window.injected=1) '\"--> \\u0041";

/// A CRD with [`HOSTILE_TEXT`] wherever a schema can have text.
fn create_hostile_crd() -> String {
    let policy = json!({
        "type": "string",
        "description": format!("{HOSTILE_TEXT}\u{202e}\u{1b}"),
        "enum": [HOSTILE_TEXT],
        "default": HOSTILE_TEXT,
        "x-kubernetes-validations": [{ "rule": "self != '<img src=x>'" }],
    });
    let name = json!({ "type": "string", "enum": [HOSTILE_TEXT] });
    let properties = json!({ "imagePullPolicy": policy, "<b>\"bold\"": name, "__proto__": name });
    let mut definition =
        crd(json!({ "type": "object", "required": ["<b>\"bold\""], "properties": properties }));
    definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["description"] =
        HOSTILE_TEXT.into();
    definition.to_string()
}

fn write_site(arguments: &[&str], input: &str) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    kubesmith(&[arguments, &["--out", directory.path().to_str().unwrap()]].concat(), input)
        .assert_exit_code(0);
    directory
}

/// Asserts that each `href` and `src` of each page is a fragment or a file of the site.
fn assert_links_resolve(directory: &Path) {
    for page in list_files(directory, ".html") {
        let html = read(&page);
        let attributes = html.split(" href=\"").skip(1).chain(html.split(" src=\"").skip(1));
        for target in attributes.map(|rest| rest.split('"').next().unwrap()) {
            let is_inline = target.starts_with('#') || target == "data:,";
            assert!(
                is_inline || page.with_file_name(target).is_file(),
                "{}: {target}",
                page.display()
            );
        }
    }
}

#[test]
fn docs_writes_small_site_and_removes_only_its_obsolete_pages() {
    let site = write_site(&["docs", "--crds", "-"], &create_hostile_crd());
    assert_links_resolve(site.path());
    let files = list_files(site.path(), "");
    let byte_count: u64 = files.iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!(
        files.len() > 150 && byte_count < 15_000_000,
        "{} files, {byte_count} bytes",
        files.len()
    );

    write(site.path().join("notes.html"), "mine");
    let report =
        kubesmith(&["docs", "--out", site.path().to_str().unwrap()], "").assert_exit_code(0);
    assert!(report.ends_with("index.html\nremoved: example_com/v1/thing.html\n"), "{report}");
    assert_eq!(read(site.path().join("notes.html")), "mine");
}

#[test]
fn generate_emits_site_of_custom_kinds_only() {
    let output = write_site(&["generate", "-", "--emit", "html"], &create_hostile_crd());
    let pages =
        ["html/example_com/v1/thing.html", "html/index.html"].map(|page| output.path().join(page));
    assert_eq!(list_files(output.path(), ".html"), pages);
    assert_links_resolve(output.path());
    assert!(pages.iter().all(|page| !read(page).contains("<img")));
    let arguments =
        ["generate", "-", "--emit", "html", "--check", "--out", output.path().to_str().unwrap()];
    kubesmith(&arguments, &create_hostile_crd()).assert_exit_code(0);
}

fn has_text(browser: &mut Browser, selector: &str, expected: &str) -> bool {
    browser.get_texts(selector).iter().any(|text| text == expected)
}

fn search_and_follow_result(browser: &mut Browser, query: &str, expected_page: &str) {
    browser.press_key("/");
    browser.type_text(query);
    assert_eq!(browser.get_texts("#results .name")[0], "image_pull_policy");
    browser.press_key("Enter");
    browser.wait_for_page(expected_page);
    assert_eq!(browser.get_texts("#tree [aria-current] .name"), ["image_pull_policy"]);
}

#[test]
#[ignore = "needs a browser"]
fn builtin_site_works_in_browser() {
    let (site, mut browser) = (write_site(&["docs"], ""), Browser::start());
    browser.open_page(site.path(), "index.html");
    search_and_follow_result(&mut browser, "image_pull_policy", "apps/v1/deployment.html");
    check_option_details(&mut browser);
    check_release_selector(&mut browser);
    check_keyboard_navigation(&mut browser);
    check_comparison(&mut browser, site.path());
    check_phone_in_dark_mode(&mut browser, site.path());
    assert_eq!(browser.errors, [""; 0]);
}

fn check_option_details(browser: &mut Browser) {
    let names = Vec::from_iter(
        browser.get_texts("#details .names dd").iter().map(|name| name.replace(['\n', ' '], "")),
    );
    let expected = [
        "spec.template.spec.containers[].image_pull_policy",
        "spec.template.spec.containers[].imagePullPolicy",
        "Deployment::builder().spec(|s|s.template(|t|t.spec(|s|s.add_container(|c|c.image_pull_policy(value)))))",
    ];
    assert_eq!(names, expected);
    assert!(browser.get_texts("#details .description")[0].contains("Cannot be updated."));
    assert_eq!(
        browser.get_texts("#details .values li > code:first-child"),
        ["Always", "IfNotPresent", "Never"]
    );
}

fn check_release_selector(browser: &mut Browser) {
    for (release, expected) in [("1.27", true), ("1.26", false)] {
        browser.select_value("release", release);
        assert_eq!(has_text(browser, "#tree .name", "resize_policy"), expected, "{release}");
        assert_eq!(browser.get_texts("#details h3"), ["image_pull_policy"]);
    }
    browser.click_element("#search");
    browser.type_text("deploy resizePolicy");
    assert_eq!(browser.get_texts("#results-status"), ["0 results"]);
    browser.press_key("Escape");

    browser.click_element(".brand");
    browser.wait_for_page("index.html");
    assert_eq!(browser.evaluate_script("document.getElementById('release').value"), "1.26");
    assert!(!has_text(browser, ".kind-name", "PodSecurityPolicy"));
    browser.select_value("release", "1.20");
    assert!(has_text(browser, ".kind-name", "PodSecurityPolicy"));
    browser.click_element(".shortcuts a[data-page$='cron_job.html']");
    browser.wait_for_page("batch/v1beta1/cron_job.html");
    browser.select_value("release", "1.25");
    assert_eq!(
        browser.get_texts("#kind-notice"),
        ["Kubernetes 1.25 does not serve batch/v1beta1 CronJob. See batch/v1."]
    );
    assert!(browser.get_texts("#tree a").is_empty());
    browser.select_value("release", "");
}

fn check_keyboard_navigation(browser: &mut Browser) {
    browser.click_element("#collapse-all");
    assert_eq!(browser.get_texts("#tree .name"), ["metadata", "spec"]);
    browser.evaluate_script("document.querySelector('#tree a').focus()");
    ["ArrowDown", "ArrowRight", "ArrowRight", "Enter"]
        .iter()
        .for_each(|key| browser.press_key(key));
    browser
        .wait_until("document.querySelector('#details h3')?.textContent == 'concurrency_policy'");
    ["ArrowLeft", "ArrowLeft"].iter().for_each(|key| browser.press_key(key));
    assert_eq!(browser.get_texts("#tree .name"), ["metadata", "spec"]);
    browser.click_element("#expand-all");
    let rows = kubesmith(&["explain", "cronjob", "--api-version=batch/v1beta1", "-o=json"], "")
        .assert_exit_code(0);
    assert_eq!(
        browser.get_texts("#tree .name").len(),
        serde_json::from_str::<Vec<serde_json::Value>>(&rows).unwrap().len()
    );
}

fn check_comparison(browser: &mut Browser, site: &Path) {
    browser.open_page(site, "changes.html");
    browser.select_value("from", "1.24");
    browser.select_value("to", "1.25");
    assert!(has_text(browser, "#removed-kinds .kind-name", "PodSecurityPolicy"));
    assert!(has_text(browser, "#added-options .name", "PodSpec.host_users"));
    assert!(!has_text(browser, "#added-options .name", "PodSpec.scheduling_gates"));
    browser.select_value("to", "1.26");
    assert!(has_text(browser, "#added-options .name", "PodSpec.scheduling_gates"));
}

fn check_phone_in_dark_mode(browser: &mut Browser, site: &Path) {
    let get_background = |browser: &mut Browser| {
        browser.evaluate_script("getComputedStyle(document.body).backgroundColor")
    };
    let light_background = get_background(browser);
    browser.set_viewport(360, 740);
    browser.send_request(
        "Emulation.setEmulatedMedia",
        json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] }),
    );
    assert_ne!(get_background(browser), light_background);
    for page in [
        "index.html",
        "changes.html?from=1.17",
        "batch/v1/cron_job.html#spec.job_template.spec.template.spec.containers.env",
    ] {
        browser.open_page(site, page);
        assert_eq!(
            browser.evaluate_script("document.documentElement.scrollWidth <= innerWidth"),
            true,
            "{page}"
        );
    }
    assert_eq!(browser.get_texts("#tree #details h3"), ["env"]);
}

#[test]
#[ignore = "needs a browser"]
fn hostile_descriptions_stay_text_in_browser() {
    let combined = write_site(&["docs", "--crds", "-"], &create_hostile_crd());
    let custom = write_site(&["generate", "-", "--emit", "html"], &create_hostile_crd());
    let mut browser = Browser::start();
    let assert_inert = |browser: &mut Browser| {
        assert_eq!(browser.evaluate_script("window.injected === undefined"), true);
        assert_eq!(
            browser.evaluate_script(
                "document.querySelectorAll('main :is(script, img, b), [href^=javascript]').length"
            ),
            0
        );
    };
    for (directory, has_releases) in [(combined.path(), true), (&custom.path().join("html"), false)]
    {
        browser.open_page(directory, "index.html");
        assert!(has_text(&mut browser, ".summary", HOSTILE_TEXT));
        assert_inert(&mut browser);
        search_and_follow_result(&mut browser, "image_pull_policy", "example_com/v1/thing.html");
        if has_releases {
            browser.select_value("release", "1.17");
        }
        for selector in ["#kind-description", "#details .description", "#details .values code"] {
            assert_eq!(browser.get_texts(selector), [HOSTILE_TEXT], "{selector}");
        }
        assert!(has_text(&mut browser, "#details .properties code", "self != '<img src=x>'"));
        assert_inert(&mut browser);
    }
    assert_eq!(browser.errors, [""; 0]);
}
