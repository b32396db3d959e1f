// Stored reports: reading, writing and comparing them.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/support/child.hpp"
#include "tools/report/compare.hpp"
#include "tools/report/files.hpp"
#include "tools/report/json.hpp"
#include "tools/report/markdown.hpp"

namespace ogee::report {
namespace {

namespace fs = std::filesystem;
using doctest::Contains;

// From the first release, cut down to two rivals. It must open in every later one, so never rewrite it.
constexpr const char* version_1 = OGEE_TEST_DATA "/report-v1.json";
constexpr double tolerance = 0.15;

std::string text_of(const fs::path& path) { return (std::ostringstream() << std::ifstream(path).rdbuf()).str(); }

std::string edited(std::string_view from, std::string_view to) {
  std::string text = text_of(version_1);
  return text.replace(text.find(from), from.size(), to);
}

bool has(std::string_view text, std::string_view phrase) { return text.find(phrase) != std::string_view::npos; }

bool has_note(const Changes& changes, std::string_view phrase) {
  return std::ranges::any_of(changes.notes, [&](const std::string& note) { return has(note, phrase); });
}

// Its first kernel is standard f32 GELU, whose third time is at 16K.
Report quiet_report() {
  Report report = read_report(version_1);
  for (Kernel& kernel : report.kernels) {
    for (Time& time : kernel.times) {
      time.noise = 0;
    }
  }
  return report;
}

class Folder {
 public:
  Folder() { fs::create_directory(path_); }
  ~Folder() { fs::remove_all(path_); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] std::string operator/(const char* name) const { return path_ / name; }
  [[nodiscard]] std::string holding(const char* name, const std::string& text) const {
    std::ofstream(path_ / name) << text;
    return path_ / name;
  }

 private:
  fs::path path_ = "report-test-" + std::to_string(getpid());
};

template <class... Words>
test::Outcome run(const Words&... words) {
  return test::in_child([&] { return execl(OGEE_CLI_PATH, "ogee", std::string(words).c_str()..., nullptr); });
}

TEST_CASE("a version 1 file opens, and keeps its figures when written again") {
  const Report report = parse_json(format_json(read_report(version_1)));
  CHECK(report.ogee == "0.1.0");
  REQUIRE(report.functions.size() == 2);
  CHECK(report.functions[0].curve.limits.at(1).value == HUGE_VAL);
  const Kernel& gelu = report.kernels.front();
  CHECK(gelu.key() == std::tuple("gelu", "f32", "avx2", "ogee", "standard"));
  CHECK(gelu.error.ulps.value.value == doctest::Approx(1.893553));
  CHECK(gelu.time_at(16384)->ns == 0.2367);
  CHECK(tabulate(report).views.front().summary.rows.front() == Cells{"gelu", "0.237", "1.01x", "1.89 ULP", "0.106",
                                                                     "2.25x", "0.949 of bound", "XNNPACK", "0.238",
                                                                     "inf ULP", "inf"});
}

TEST_CASE("members that a later release adds are ignored") {
  CHECK(parse_json(edited(R"("date")", R"("extra":[1],"date")")).ogee == "0.1.0");
}

TEST_CASE("damaged, foreign and newer files are refused with their cause") {
  const std::pair<std::string, const char*> cases[] = {
      {text_of(version_1).substr(0, 900), "cut short, or is not JSON"},
      {"<html>", "not JSON"},
      {R"({"benchmarks": []})", "not an ogee report"},
      {std::string(10000, '[') + std::string(10000, ']'), "not an ogee report"},
      {edited(R"("version":1)", R"("version":2)"), "format version 2, and this ogee reads up to 1"},
      {edited(R"("version":1)", R"("version":"1")"), "not a whole number"},
      {edited(R"("machine")", R"("engine")"), "damaged: key 'machine' not found"},
      {edited(R"("ns":)", R"("ns":"soon","was":)"), "(/kernels/0/times/0/ns) type must be number"},
      {edited(R"("ns":)", R"("ns":-)"), "/kernels/0 has a time that is not above 0"},
      {edited(R"("size":)", R"("size":-)"), "/kernels/0 has sizes"},
      {edited(R"("profile":[)", R"("profile":[1,)"), "/kernels/0 has a profile"},
      {edited(R"("function":"gelu")", R"("function":"gleu")"), "/kernels/0 names a function that is not listed"},
      {edited(R"("tier":"fast")", R"("tier":"standard")"), "/kernels/1 repeats"},
      {edited(R"("summary_size":)", R"("summary_size":9)"), "no time at the summary's size"},
      {edited(R"("kernels":)", R"("kernels":[],"was":)"), "no kernels"}};
  for (const auto& refused : cases) {
    CHECK_THROWS_WITH(parse_json(refused.first), Contains(refused.second));
  }

  const Folder folder;
  CHECK_THROWS_WITH(read_report(folder / "absent.json"), Contains("absent.json': No such file"));
  CHECK_THROWS_WITH(read_report(folder / "."), Contains("not a regular file"));
  CHECK_THROWS_WITH(read_report(folder.holding("big.json", "")), Contains("empty"));
  fs::resize_file(folder / "big.json", 65 << 20);
  CHECK_THROWS_WITH(read_report(folder / "big.json"), Contains("over the limit"));
}

TEST_CASE("text from outside stays text in all three files") {
  const std::string hostile = "</script><!--<b>|\n# [a](http://b) _c_ `d` \"\\ {{data}}";
  Report report = read_report(version_1);
  report.machine.cpu = hostile;
  report.machine.system = "not UTF-8: \xFF";
  const Folder folder;
  write_report(report, folder / ".");

  CHECK(read_report(folder / "report.json").machine.cpu == hostile);
  const std::string page = text_of(folder / "index.html");
  CHECK(has(page, R"(\u003c/script>\u003c!--\u003cb>)"));
  CHECK(!has(page, "<!--"));
  CHECK(has(text_of(folder / "report.md"), R"(| \</script>\<!--\<b>\| \# \[a\](http\://b) \_c\_ \`d\` "\\ {{data}})"));
}

TEST_CASE("the page holds its library and that library's notice, and loads nothing") {
  const Folder folder;
  write_report(read_report(version_1), folder / ".");
  const std::string page = text_of(folder / "index.html");
  CHECK(has(page, "Chart.js Contributors\n * Released under the MIT License"));
  CHECK(has(page, "default-src 'none'"));
  CHECK(!has(page, " src="));
}

TEST_CASE("a report replaces only an earlier report, and only when it is complete") {
  const Folder folder;
  Report report = read_report(version_1);
  write_report(report, folder / ".");
  const std::string before = text_of(folder / "index.html") + text_of(folder / "report.json");

  report.ogee = "later";
  const test::Outcome full_disk = test::in_child([&] {
    const rlimit limit{100000, 100000};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
    return execl(OGEE_CLI_PATH, "ogee", "report", "--from", folder.holding("new.json", format_json(report)).c_str(),
                 "-o", (folder / ".").c_str(), nullptr);
  });
  CHECK(full_disk.status == 2);
  CHECK(has(full_disk.err, "File too large"));
  const std::string mine = folder.holding("report.md", "my notes");
  CHECK_THROWS_WITH(write_report(report, folder / "."), Contains("report.md is not from an ogee report"));
  CHECK_THROWS_WITH(write_report(report, mine), Contains("cannot write to"));
  CHECK(text_of(mine) == "my notes");
  CHECK(text_of(folder / "index.html") + text_of(folder / "report.json") == before);

  fs::remove(mine);
  write_report(report, folder / ".");
  CHECK(read_report(folder / "report.json").ogee == "later");
  CHECK(std::distance(fs::directory_iterator(folder / "."), {}) == 4);
}

TEST_CASE("a time has changed only if it is past the tolerance, the noise and the machine's drift") {
  const Report before = quiet_report();
  Report after = before;
  Time& time = after.kernels[0].times.at(2);
  const auto regressions = [&] { return compare(before, after, tolerance).regressions.rows; };
  time.ns *= 1.1;
  CHECK(regressions().empty());
  time.ns *= 1.4 / 1.1;
  REQUIRE(regressions().size() == 1);
  CHECK(regressions()[0][4] == "ns at 16K");
  CHECK(regressions()[0].back() == "+40%");
  const Changes undone = compare(after, quiet_report(), tolerance);
  CHECK(undone.regressions.rows.empty());
  CHECK(undone.improvements.rows.size() == 1);
  CHECK(compare(before, after, 0.5).regressions.rows.empty());

  SUBCASE("in runs that disagreed") {
    time.noise = 0.3;
    CHECK(regressions().empty());
    CHECK(has_note(compare(before, after, tolerance), "within the noise"));
  }
  SUBCASE("in a short call") {
    after.kernels[0].times.front().ns *= 1.3;
    CHECK(regressions().size() == 1);
    after.kernels[0].times.front().ns *= 1.2;
    CHECK(regressions().size() == 2);
  }
  SUBCASE("when the rivals slowed as much") {
    for (Kernel& kernel : after.kernels) {
      for (Time& theirs : kernel.times) {
        theirs.ns *= kernel.is_ours() ? 1 : 1.4;
      }
    }
    CHECK(regressions().empty());
    CHECK(has_note(compare(before, after, tolerance), "+40%, which is put down to the machine"));
    time.ns *= 1.4;
    CHECK(regressions().size() == 1);
  }
  SUBCASE("on another machine, where errors still count") {
    after.machine.cpu = "another";
    CHECK(regressions().empty());
    CHECK(has_note(compare(before, after, tolerance), "machines differ"));
    after.kernels[0].error.ulps.value.value *= 1.5;
    CHECK(regressions().size() == 1);
  }
}

TEST_CASE("an error has regressed if it grew by a tenth on the same inputs, or passed its bound on any") {
  Report before = quiet_report();
  before.kernels[1].error.share.value.value = 0.5;
  Report after = before;
  Error& error = after.kernels[0].error;
  const auto count = [&] { return compare(before, after, tolerance).regressions.rows.size(); };
  error.ulps.value.value *= 1.05;
  after.kernels[1].error.ulps.value.value *= 2;  // the fast tier's bound is not in ULPs
  CHECK(count() == 0);
  error.ulps.value.value *= 1.1;
  CHECK(count() == 1);
  error.inputs *= 2;
  CHECK(count() == 0);
  error.share.value.value = HUGE_VAL;
  CHECK(count() == 1);
  after.kernels[1].error.share.value.value *= 1.11;
  CHECK(count() == 2);
}

TEST_CASE("kernels that only one report has are counted, and reports that share none are refused") {
  const Report before = quiet_report();
  Report after = before;
  after.kernels.erase(after.kernels.begin());
  CHECK(has_note(compare(before, after, tolerance), "Only in the first: 1. Only in the second: 0."));
  for (Kernel& kernel : after.kernels) {
    kernel.backend = "neon";
  }
  CHECK_THROWS_WITH(compare(before, after, tolerance), Contains("in common"));
}

TEST_CASE("the exit status tells a regression or a broken bound from bad input") {
  const Folder folder;
  Report report = read_report(version_1);
  report.kernels[0].error.share.value.value = 2;
  const std::string worse = folder.holding("worse.json", format_json(report));
  CHECK(run("compare", version_1, version_1).status == 0);
  const test::Outcome regressed = run("compare", version_1, worse);
  CHECK(regressed.status == 1);
  CHECK(has(regressed.out, "now past its bound"));
  CHECK(run("compare", version_1, folder.holding("bad.json", "{")).status == 2);
  CHECK(run("report", "--from", worse, "-o", folder / "out").status == 1);
  CHECK(has(text_of(folder / "out/report.md"), "1 FAIL"));
}

#ifdef OGEE_BUILD_BENCH
TEST_CASE("a narrowed report measures what it was asked for, and a bad name makes nothing") {
  const Folder folder;
  const test::Outcome refused = run("report", "gleu", "-o", folder / "out");
  CHECK(refused.status == 2);
  CHECK(has(refused.err, "unknown function 'gleu'"));
  CHECK(!fs::exists(folder / "out"));

  const test::Outcome outcome =
      run("report", "mish,mish", "-b", "scalar", "--type", "f32,bf16", "-t", "standard", "-o", folder / "out");
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  Report report = read_report(folder / "out/report.json");
  CHECK(report.functions.at(0).curve.value.at(100).value == doctest::Approx(0.8650984));  // at 1
  CHECK(report.functions.at(0).curve.slope.at(80).value == doctest::Approx(0.6));         // at 0
  std::erase_if(report.kernels, [](const Kernel& kernel) { return !kernel.is_ours(); });
  REQUIRE(report.kernels.size() == 2);
  for (const Kernel& kernel : report.kernels) {
    const Error& error = kernel.error;
    CHECK(error.swept == (kernel.type == "bf16"));
    CHECK(error.ulps.value.value > 0.4);
    CHECK(std::ranges::max(error.profile, {}, &Real::value).value > 0.4);
    CHECK(kernel.times.size() == 4);
  }
}
#endif

}  // namespace
}  // namespace ogee::report
