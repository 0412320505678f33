#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

// Variables, folders and child processes that last for a scope.
namespace kiln::test {

class scoped_variable {
 public:
  scoped_variable(const char* name, const std::string& value) : name_(name) {
    if (const char* const old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  scoped_variable(const scoped_variable&) = delete;
  scoped_variable& operator=(const scoped_variable&) = delete;
  ~scoped_variable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

class temporary_folder {
 public:
  temporary_folder() {
    if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("cannot make " + path);
  }
  temporary_folder(const temporary_folder&) = delete;
  temporary_folder& operator=(const temporary_folder&) = delete;
  ~temporary_folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::string path = (std::filesystem::temp_directory_path() / "kiln-drivers-XXXXXX").string();
};

inline std::string text_of(const std::string& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

inline const std::string silent_success;

/// A program that starts at once, with the present environment.
class child_process {
 public:
  explicit child_process(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t n = 0; n < words.size(); ++n) arguments[n] = words[n].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int failure = posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::runtime_error("cannot start " + words[0]);
  }

  void stop() const { kill(id_, SIGKILL); }

  /// Waits, and gives all that it printed, followed by how it ended unless that was with status 0.
  std::string outcome() const {
    int status = 0;
    waitpid(id_, &status, 0);
    if (WIFSIGNALED(status)) return text_of(log_) + "[signal " + std::to_string(WTERMSIG(status)) + "]";
    return text_of(log_) + (status == 0 ? "" : "[status " + std::to_string(WEXITSTATUS(status)) + "]");
  }

 private:
  temporary_folder folder_;
  std::string log_ = folder_.path + "/output";
  pid_t id_ = 0;
};

}  // namespace kiln::test
