// The ogee command, run as a user would.
#include <doctest/doctest.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "tests/support/child.hpp"
#include "tools/catalogue/catalogue.hpp"
#include "tools/reference/precise.hpp"

namespace ogee::test {
namespace {

using Words = std::vector<std::string>;

constexpr const char* stream = "\"" OGEE_STREAM_PATH "\"";
// Runs relu, whatever it is asked for.
constexpr const char* wrong_stream = R"(sh -c "exec \"$0\" relu $2 $3 -" ")" OGEE_STREAM_PATH "\"";

Outcome run(Words words) {
  words.insert(words.begin(), OGEE_CLI_PATH);
  return in_child([&] {
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
      argv[i] = words[i].data();
    }
    return execv(OGEE_CLI_PATH, argv.data());
  });
}

void check_mentions(const std::string& text, const Words& phrases) {
  for (const std::string& phrase : phrases) {
    CHECK_MESSAGE(text.find(phrase) != std::string::npos, "no '", phrase, "' in: ", text);
  }
}

void check_prints(const Words& words, const Words& phrases, int status = 0) {
  const Outcome outcome = run(words);
  CHECK_MESSAGE(outcome.status == status, outcome.err);
  check_mentions(outcome.out, phrases);
}

void check_refuses(const Words& words, const Words& phrases) {
  const Outcome outcome = run(words);
  CHECK(outcome.status == 2);
  check_mentions(outcome.err, phrases);
}

class InputFile {
 public:
  InputFile() = default;
  ~InputFile() { unlink(path_.c_str()); }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  // The first bytes of three values.
  [[nodiscard]] std::string holding(std::streamsize bytes) const {
    constexpr std::array values{-1.5F, 0.25F, 3.0F};
    std::ofstream(path_, std::ios::binary).write(reinterpret_cast<const char*>(values.data()), bytes);
    return path_;
  }

 private:
  std::filesystem::path path_ = "command-input-" + std::to_string(getpid()) + ".f32";
};

TEST_CASE("info lists the back ends and the functions") {
  Words phrases = catalogue::backends();
  for (const catalogue::Function& function : catalogue::functions()) {
    phrases.insert(phrases.end(), {std::string(function.name), std::string(function.formula)});
  }
  check_prints({"info"}, phrases);
}

TEST_CASE("eval shows the value and the reference") {
  check_prints({"eval", "gelu", "1", "-1.5"}, {"0.841344746069", "-0.100210801903", "standard", "fast", "scalar"});
  check_prints({"eval", "clamp", "-p", "lo=-2.5,hi=0x1.8p1", "-b", "scalar", "--", "-inf", "7", "nan"},
               {"-2.5", " 3 "});
}

TEST_CASE("accuracy says what it covered") {
  check_prints({"accuracy", "--stride", "1048577"}, {"Sampled: 4096 of", "gelu_tanh", "ok"});
  const InputFile file;
  check_prints({"accuracy", "elu", "-p", "alpha=0.5", "--input", file.holding(12)}, {"the 3 values", "alpha=0.5"});
  check_prints({"accuracy", "relu", "-t", "fast", "-b", "scalar", "--tsv", "--input", file.holding(12)},
               {"function\tdtype\tparams\tinput\t", "\nrelu\tf32\t-\t-\tfast\tscalar\t0.000\t0.000\t-\n"});
}

TEST_CASE("both commands go backward, with a choice of dy") {
  check_prints({"eval", "softsign", "--backward", "3"}, {" 0.0625 "});
  check_prints({"eval", "softsign", "--backward", "--dy", "-4", "3"}, {" -0.25 "});
  const Words words{"accuracy", "mish", "--backward", "--stride", "200003"};
  check_prints(words, {"mish_grad", "varied"});
  Words remote = words;
  remote.insert(remote.end(), {"--runner", stream});
  CHECK(run(remote).out == run(words).out);
  check_refuses({"accuracy", "--dy", "2"}, {"--backward"});
  check_refuses({"accuracy", "--backward", "--dy", "big"}, {"'big' is not a number"});
}

TEST_CASE("the findings are the same on any number of threads, and through a runner") {
  const Outcome local = run({"accuracy", "softplus", "-p", "beta=0.3", "--stride", "20011", "-j", "1"});
  REQUIRE(local.status == 0);
  CHECK(run({"accuracy", "softplus", "-p", "beta=0.3", "--stride", "20011", "-j", "4"}).out == local.out);
  CHECK(run({"accuracy", "softplus", "-p", "beta=0.3", "--stride", "20011", "--runner", stream}).out == local.out);
}

TEST_CASE("a kernel past its bound is named, and the exit status is 1") {
  const InputFile file;
  check_prints({"accuracy", "elu", "-b", "scalar", "--input", file.holding(12), "--runner", wrong_stream},
               {"FAIL", "-0x1.8p+0"}, 1);
  check_prints({"eval", "gelu", "-b", "scalar", "--runner", wrong_stream, "1"}, {"FAIL"}, 1);
}

TEST_CASE("both commands take every type and tier, through a runner too") {
  Words words{"accuracy", "gelu", "--type", "f16,bf16", "-t", "standard,fast,strict"};
  check_prints(words, {"Swept: all 2^16 inputs of bf16", "strict"});
  const std::string local = run(words).out;
  words.insert(words.end(), {"--runner", stream});
  CHECK(run(words).out == local);
  check_prints({"eval", "sigmoid", "--type", "bf16", "-t", "strict", "5.5"}, {"0.99609375"});
  check_refuses({"accuracy", "--type", "f8"}, {"unknown type 'f8'", "bf16"});
  check_refuses({"accuracy", "--type", "f64", "--exhaustive"}, {"--samples"});
  check_refuses({"eval", "gelu", "--type", "f16", "70000"}, {"too large for f16"});
}

TEST_CASE("f64 is judged with MPFR, and refused without it") {
  if (!reference::can_judge_f64()) {
    check_refuses({"accuracy", "--type", "f64"}, {"MPFR"});
    return;
  }
  check_prints(
      {"accuracy", "logistic", "--type", "f64", "-p", "k=1e300", "--backward", "--samples", "999", "--runner", stream},
      {"Sampled", "k=1e+300"});
  check_prints({"eval", "exp", "--type", "f64", "1"}, {"2.718281828459045235"});
  check_prints({"accuracy", "gelu", "--type", "f64", "--samples", "999", "--library", OGEE_AUDITED_PATH, "--symbol",
                "naive_gelu_f64"},
               {"FAIL"}, 1);
}

TEST_CASE("checksum names the first input at which back ends differ") {
  const Words words{"checksum", "elu", "--stride", "20011", "-b", "scalar", "--runner"};
  const auto with = [&](const Words& more) {
    Words all = words;
    all.insert(all.end(), more.begin(), more.end());
    return all;
  };
  check_prints(with({stream}), {"runner:scalar", "ok"});
  CHECK(run(with({stream, "-j", "1"})).out == run(with({stream, "-j", "4"})).out);
  check_prints(with({wrong_stream}), {"DIFFERS at -0x"}, 1);
}

TEST_CASE("a user's kernel is audited from a library") {
  const auto audit = [](const char* function, const char* symbol, const char* more = "--tsv") {
    return Words{"accuracy", function, "--stride", "200003", "--library", OGEE_AUDITED_PATH, "--symbol", symbol, more};
  };
  check_prints(audit("tanh", "good_tanh", "--tier=strict"), {"library", "ok"});
  check_prints(audit("exp", "good_exp_backward", "--backward"), {"exp_grad", "ok"});
  check_prints(audit("erf", "good_tanh", "--tier=fast"), {"FAIL"}, 1);
  check_refuses(audit("tanh", "absent"), {"no symbol 'absent'", "extern"});
  check_refuses(audit("tanh,erf", "good_tanh"), {"one function"});
  check_refuses({"accuracy", "tanh", "--library", OGEE_AUDITED_PATH}, {"--symbol"});
  const InputFile file;
  for (const std::string& path : {std::string("absent.so"), file.holding(12)}) {
    check_refuses({"accuracy", "tanh", "--library", path, "--symbol", "f"}, {"cannot load the library '" + path});
  }
}

TEST_CASE("bad names and values are refused with their cause") {
  check_refuses({}, {"accuracy"});
  check_refuses({"frobnicate"}, {"frobnicate"});
  check_refuses({"accuracy", "gleu"}, {"unknown function 'gleu'", "gelu"});
  check_refuses({"accuracy", "-b", "mmx"}, {"unknown back end 'mmx'", "scalar"});
  check_refuses({"accuracy", "-t", "sloppy"}, {"unknown tier 'sloppy'", "standard"});
  check_refuses({"accuracy", "--stride", "0"}, {"--stride"});
  check_refuses({"accuracy", "--stride", "3", "--exhaustive"}, {"excludes"});
  check_refuses({"accuracy", "gelu", "-p", "alpha=1"}, {"gelu has no parameter 'alpha'"});
  check_refuses({"accuracy", "elu", "-p", "alpha"}, {"NAME=VALUE"});
  check_refuses({"accuracy", "softplus", "-p", "beta=0"}, {ogee_status_message(OGEE_BAD_PARAMETER)});
  check_refuses({"eval", "gelu", "1.5x"}, {"'1.5x' is not a number"});
  check_refuses({"eval", "gelu", "1e99"}, {"too large"});
}

TEST_CASE("bad files are refused with their cause") {
  const InputFile file;
  check_refuses({"accuracy", "--input", "no-such-file.f32"}, {"no-such-file.f32"});
  check_refuses({"accuracy", "--input", "."}, {"cannot read '.'"});
  check_refuses({"accuracy", "--input", file.holding(0)}, {"empty"});
  check_refuses({"accuracy", "--input", file.holding(7)}, {"7 bytes"});
}

TEST_CASE("a runner that does not work is reported") {
  check_refuses({"accuracy", "--runner", " "}, {"empty"});
  check_refuses({"accuracy", "--runner", "./no-such-runner"}, {"cannot start './no-such-runner'"});
  check_refuses({"accuracy", "--runner", "true"}, {"did not list its back ends"});
  check_refuses({"accuracy", "gelu", "-b", "mmx", "--runner", stream}, {"unknown back end", "stopped"});
}

}  // namespace
}  // namespace ogee::test
