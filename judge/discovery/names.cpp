#include "discovery/names.hpp"

#include <algorithm>
#include <array>

#include "system/file.hpp"

namespace judge {
namespace {

// README.md repeats these lists, so change both together.
constexpr std::string_view kInputWords = " in inp input inputs stdin ";
constexpr std::string_view kAnswerWords = " ans answer answers exp expected ok sol ";
constexpr std::string_view kOutputWords = " out output outputs stdout ";
constexpr std::string_view kNonDataExtensions =
    " bak old orig save swp tmp"
    " c c++ cc cjs cpp cs cxx d go h hpp hs java js jl kt lua mjs ml nim pas php pl py py3 rb rs"
    " scala sh swift ts zig"
    " doc docx htm html md odt pdf rst tex typ"
    " class dll exe jar o obj pyc so ";

// The first bytes of programs: ELF, Mach-O, universal Mach-O, a static library, and a script.
constexpr std::array<std::string_view, 5> kProgramStarts = {"\177ELF", "\xCF\xFA\xED\xFE",
                                                            "\xCA\xFE\xBA\xBE", "!<arch>", "#!/"};

bool is_among(std::string_view list, const std::string& word) {
  return word.find(' ') == std::string::npos && list.find(' ' + word + ' ') != std::string::npos;
}

bool is_input_word(const std::string& word) {
  return is_among(kInputWords, word);
}

Rank rank_of_word(const std::string& word) {
  if (is_among(kAnswerWords, word)) return Rank::kAnswer;
  return is_among(kOutputWords, word) ? Rank::kOutput : Rank::kNone;
}

// Returns the end of the word that starts at index `end`. A word is a run of ASCII letters, and a
// capital after a lowercase letter starts a new word, as in "bigInput".
std::size_t end_of_word(std::string_view text, std::size_t end) {
  const auto is_small = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  const auto is_capital = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
  while (end < text.size() && is_capital(text[end])) {
    ++end;
  }
  while (end < text.size() && is_small(text[end])) {
    ++end;
  }
  return end;
}

// Removes the leading digits of `text`, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

}  // namespace

Name::Name(std::string_view name) {
  for (std::size_t start = 0, end = 0; start < name.size(); start = end) {
    end = std::max(end_of_word(name, start), start + 1);
    const std::string_view typed = name.substr(start, end - start);
    const std::string word = lower_case(typed);
    const Rank rank = word.size() > 1 ? rank_of_word(word) : Rank::kNone;
    const bool follows_expected = !words.empty() && words.back() == "expected" &&
                                  pattern.find_last_not_of(" _-.") == pattern.rfind('\0');
    if (rank == Rank::kOutput && follows_expected) {  // "expected_output" is one word.
      pattern.resize(pattern.rfind('\0') + 1);
    } else if (rank != Rank::kNone || (word.size() > 1 && is_input_word(word))) {
      pattern += '\0';
      words.push_back(word);
    } else {
      pattern += end == name.size() && pattern.ends_with('.') ? word : typed;
    }
  }
}

bool Name::has_input_word() const {
  return std::any_of(words.begin(), words.end(), is_input_word);
}

bool Name::has_answer_word() const {
  return !std::all_of(words.begin(), words.end(), is_input_word);
}

Rank Name::rank_of(const Name& answer) const {
  if (pattern != answer.pattern) return Rank::kNone;
  Rank best = Rank::kSame;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (words[index] == answer.words[index]) continue;
    const Rank rank = rank_of_word(answer.words[index]);
    if (rank == Rank::kNone || !is_input_word(words[index])) return Rank::kNone;
    best = std::max(best, rank);
  }
  return best;
}

bool is_data(const std::string& path) {
  const std::string name = lower_case(file_name(path)), extension = extension_of(path);
  const bool is_backup = name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
  if (name.starts_with('.') || is_backup || name.substr(0, name.find('.')) == "readme" ||
      is_among(kNonDataExtensions, extension)) {
    return false;
  }
  if (extension == "in" || extension == "ans" || extension == "txt") return true;
  const std::string start = read_start(path, 8);
  return std::none_of(kProgramStarts.begin(), kProgramStarts.end(),
                      [&start](std::string_view each) { return start.starts_with(each); });
}

std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

std::string extension_of(std::string_view path) {
  const std::string_view name = file_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lower_case(name.substr(dot + 1));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool natural_less(std::string_view left, std::string_view right) {
  const bool tie_break = left < right;  // For names that differ only in leading zeros.
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  while (!left.empty() && !right.empty()) {
    if (is_digit(left[0]) && is_digit(right[0])) {
      const std::string_view first = take_number(left);
      const std::string_view second = take_number(right);
      if (first != second) return std::pair(first.size(), first) < std::pair(second.size(), second);
    } else if (left[0] != right[0]) {
      return left < right;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.empty() && right.empty() ? tie_break : left.empty();
}

}  // namespace judge
