#include "tools/report/markdown.hpp"

#include <fmt/core.h>

#include <cctype>

#include "tools/report/json.hpp"

namespace ogee::report {
namespace {

bool is_markup(std::string_view text, std::size_t at) {
  const auto is_word = [&](std::size_t i) { return i < text.size() && std::isalnum(std::uint8_t(text[i])) != 0; };
  switch (text[at]) {
    case '_':
      return !is_word(at - 1) || !is_word(at + 1);
    case ':':  // of an address, which would become a link
      return text.substr(at).starts_with("://");
    case '.':
      return text.substr(0, at).ends_with("www");
    default:
      return std::string_view("\\`*[]<|&~#$@").find(text[at]) != std::string_view::npos;
  }
}

}  // namespace

std::string markdown(std::string_view text) {
  std::string line;
  for (std::size_t at = 0; at < text.size(); ++at) {
    line += is_markup(text, at) ? "\\" : "";
    line += std::iscntrl(std::uint8_t(text[at])) != 0 ? ' ' : text[at];
  }
  return line;
}

std::string markdown(const Table& table) {
  std::vector<Cells> lines{table.head};
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.head.size(), 3);
  for (Cells& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      line[i] = markdown(line[i]);
      widths[i] = std::max(widths[i], std::min<std::size_t>(line[i].size(), 40));
    }
  }
  Cells& rule = *lines.emplace(lines.begin() + 1);
  for (const std::size_t width : widths) {
    rule.emplace_back(width, '-');
  }

  std::string text;
  for (const Cells& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      text += fmt::format("| {:<{}} ", line[i], widths[i]);
    }
    text += "|\n";
  }
  return text;
}

std::string markdown(const Report& report, const Tables& tables) {
  std::string text = fmt::format("# {}\n", format_name);
  const auto add = [&](std::string_view level, const Table& table) {
    text += fmt::format("\n{} {}\n\n{}", level, markdown(table.title), markdown(table));
  };
  add("##", tables.machine);
  add("##", tables.overview);
  for (const std::string& note : tables.notes) {
    text += fmt::format("\n{}\n", markdown(note));
  }
  for (const View& view : tables.views) {
    add("###", view.summary);
  }
  for (const Function& function : report.functions) {
    text += fmt::format("\n## {}\n\nFormula: {}{}{}\n", markdown(function.name), markdown(function.formula),
                        function.parameters.empty() ? "" : ", with ", markdown(function.parameters));
    for (const View& view : tables.views) {
      if (view.functions.contains(function.name)) {
        add("###", view.functions.at(function.name));
      }
    }
  }
  return text;
}

}  // namespace ogee::report
