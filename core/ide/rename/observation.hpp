// All that a rename keeps of one build of one shader. Reading it also joins the sites that it shows to be one.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/ide/rename/dependences.hpp"
#include "core/ide/rename/sites.hpp"

namespace core::renaming {

struct Names {
  std::string_view from;
  std::string_view to;
};

/// A place that bears on the rename, and so must be read in some build.
struct Clue {
  enum class Kind : std::uint8_t {
    old_name,
    new_name,
    macro,    // one that may expand to either
    include,  // of a file that may have either
  };

  Kind kind = Kind::old_name;
  Mention mention;
  std::vector<Choice> choices;  // that hold it
  Site* site = nullptr;         // of the old name

  [[nodiscard]] bool is_for_cpp() const { return std::ranges::any_of(choices, &Choice::is_for_cpp); }
};

/// Finds the clues in each file once.
class Clues {
 public:
  Clues(Names names, BuildReader& reader, Sites& sites);

  const std::deque<Clue>& in(const Path& path);
  /// Whether any file of the project defines a macro of the new name.
  [[nodiscard]] bool is_new_name_defined() const { return is_new_name_defined_; }

 private:
  void find_macros();

  Names names_;
  BuildReader* reader_;
  Sites* sites_;
  std::set<std::string_view> macros_;
  PathSet worth_including_;
  bool is_new_name_defined_ = false;
  std::map<Path, std::deque<Clue>> by_file_;
};

struct Observation {
  /// A declaration that another stage finds by its name.
  struct Link {
    std::string linkage;
    SourceRange range;
    Site* site = nullptr;  // null for one of the new name
  };
  struct Use {
    Site* site = nullptr;
    Prefix prefix = Prefix::none;  // after expansion
    bool is_in_type = false;
  };
  struct Skipped {
    const Clue* clue = nullptr;
    std::size_t first_choice = 0;  // of the clue's, the outermost that was not taken
  };

  Build build;
  std::vector<const Clue*> taken;
  std::vector<Skipped> skipped;
  std::vector<Site*> written;       // in any branch of its files
  std::vector<Site*> declarations;  // of macros too
  std::vector<Use> unknown;
  std::vector<std::pair<Use, Dependence>> dependent;  // those that another branch may give another meaning
  std::vector<std::pair<SourceRange, SourceRange>> new_declarations;  // each with its `Visibility::extent`
  Alternatives alternatives;  // whatever they decide; none in a forced build
  std::vector<Link> links;
  PathSet other_stages;  // only if it has links
  std::string gap;       // why it may lack some code

  // Two builds that agree in these are changed alike by the edits, so one check serves both.
  std::vector<std::pair<Site*, std::size_t>> meanings;  // each as a hash
  std::size_t surroundings = 0;                         // a hash of the new name's, and of what macros made
  bool pastes = false;
};

/// By where it is and what stands before it.
bool may_mean(const Observation::Use& use, const Site& declaration);

/// `unit` is null for a build with forced branches.
Observation observe(Build build, const Declarations& source, const Unit* unit, Names names, BuildReader& reader,
                    Clues& clues, Sites& sites);

}  // namespace core::renaming
