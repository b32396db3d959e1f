#include "tools/cli/selection.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <tuple>

#include "tools/accuracy/local.hpp"
#include "tools/catalogue/text.hpp"
#include "tools/cli/library.hpp"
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

template <class T>
std::vector<T> choose(const std::vector<std::string>& names, T (*find)(std::string_view), const std::vector<T>& usual) {
  std::vector<T> chosen;
  std::ranges::transform(names, std::back_inserter(chosen), find);
  return names.empty() ? usual : chosen;
}

// Where kernels come from: a back end here or in a runner, or a user's library.
struct Source {
  std::string name;
  std::function<proof::Kernel(const catalogue::Task&, ogee_accuracy)> kernel;
};

std::vector<Source> choose_sources(const Selection& selection) {
  if (selection.library) {
    if (selection.functions.size() != 1 || selection.types.size() > 1) {
      throw std::invalid_argument("--library needs one function and one type: those that its symbol computes");
    }
    return {
        {"library", [path = *selection.library, symbol = selection.symbol](const catalogue::Task& task, ogee_accuracy) {
           return library_kernel(path, symbol, task);
         }}};
  }
  std::vector<Source> sources;
  if (!selection.runner || selection.beside_local) {
    const bool all = selection.backends.empty() || selection.runner;
    for (const std::string& backend : all ? catalogue::backends() : selection.backends) {
      catalogue::use_backend(backend);
      sources.push_back({backend, [=](const catalogue::Task& task, ogee_accuracy tier) {
                           return proof::local_kernel(task, backend, tier);
                         }});
    }
  }
  if (selection.runner) {
    const proof::Runner runner(*selection.runner);
    for (const std::string& backend : selection.backends.empty() ? runner.backends() : selection.backends) {
      sources.push_back(
          {(selection.beside_local ? "runner:" : "") + backend,
           [=](const catalogue::Task& task, ogee_accuracy tier) { return runner.kernel(task, backend, tier); }});
    }
  }
  return sources;
}

Subject make_subject(const catalogue::Task& task, const std::vector<ogee_accuracy>& tiers,
                     const std::vector<Source>& sources) {
  Subject subject{.task = task, .candidates = {}, .backends = {}};
  for (const ogee_accuracy tier : tiers) {
    for (const Source& source : sources) {
      subject.candidates.push_back({.tier = tier, .make_kernel = [=] { return source.kernel(task, tier); }});
      subject.backends.push_back(source.name);
    }
  }
  return subject;
}

}  // namespace

std::vector<Subject> resolve(const Selection& selection) {
  const std::vector<ogee_accuracy> tiers =
      choose(selection.tiers, catalogue::find_tier,
             selection.library ? std::vector{OGEE_STANDARD} : std::vector{OGEE_STANDARD, OGEE_FAST});
  const std::vector<Source> sources = choose_sources(selection);
  std::vector<Subject> subjects;
  for (const ogee_type type : choose(selection.types, catalogue::find_type, {OGEE_F32})) {
    for (const catalogue::Function* function : choose_functions(selection.functions)) {
      const catalogue::Task task =
          catalogue::parse_task(*function, type, selection.parameters, selection.backward ? selection.dy : "-");
      // ogee is the judge of parameters, and a user's library is loaded now.
      std::ignore =
          catalogue::Task(*function, catalogue::parameter_type(type), task.parameters, {}).resolve(OGEE_STANDARD);
      subjects.push_back(make_subject(task, tiers, sources));
      if (selection.library) {
        subjects.back().candidates.front().make_kernel();
      }
    }
  }
  return subjects;
}

}  // namespace ogee::cli
