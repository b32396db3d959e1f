#include "tools/cli/selection.hpp"

#include <algorithm>
#include <iterator>

#include "tools/accuracy/local.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/stream/runner.hpp"

namespace ogee::cli {
namespace {

std::vector<const catalogue::Function*> choose_functions(const std::vector<std::string>& names) {
  std::vector<const catalogue::Function*> chosen;
  if (names.empty()) {
    const auto all = catalogue::functions();
    std::ranges::transform(all, std::back_inserter(chosen), [](const auto& function) { return &function; });
  }
  for (const std::string& name : names) {
    chosen.push_back(&catalogue::find_function(name));
  }
  return chosen;
}

std::vector<ogee_accuracy> choose_tiers(const std::vector<std::string>& names) {
  if (names.empty()) {
    return {catalogue::tiers.begin(), catalogue::tiers.end()};
  }
  std::vector<ogee_accuracy> chosen;
  std::ranges::transform(names, std::back_inserter(chosen), catalogue::find_tier);
  return chosen;
}

}  // namespace

std::vector<Subject> resolve(const Selection& selection) {
  const std::optional<proof::Runner> runner(selection.runner);
  const std::vector<ogee_accuracy> tiers = choose_tiers(selection.tiers);
  std::vector<std::string> backends = selection.backends;
  if (backends.empty()) {
    backends = runner ? runner->backends() : catalogue::backends();
  } else if (!runner) {
    std::ranges::for_each(backends, catalogue::use_backend);
  }

  const catalogue::Pass pass = selection.backward ? catalogue::parse_pass(selection.dy) : catalogue::Pass();
  std::vector<Subject> subjects;
  for (const catalogue::Function* function : choose_functions(selection.functions)) {
    const catalogue::Arguments arguments = catalogue::parse_arguments(*function, selection.parameters);
    float probe = 0;  // the library is the judge of parameters
    function->run(&probe, &probe, 1, arguments, OGEE_STANDARD);

    Subject subject{.function = function, .arguments = arguments, .pass = pass, .candidates = {}, .backends = {}};
    for (const ogee_accuracy tier : tiers) {
      for (const std::string& backend : backends) {
        const auto make_kernel = [=] {
          return runner ? runner->kernel(*function, arguments, backend, tier, pass)
                        : proof::local_kernel(*function, arguments, backend, tier, pass);
        };
        subject.candidates.push_back({.tier = tier, .make_kernel = make_kernel});
        subject.backends.push_back(backend);
      }
    }
    subjects.push_back(std::move(subject));
  }
  return subjects;
}

}  // namespace ogee::cli
