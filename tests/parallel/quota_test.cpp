#include "parallel/machine/quota.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <string>

namespace esidh::parallel {
namespace {

namespace fs = std::filesystem;

class Quota : public testing::Test {
 protected:
  ~Quota() override { fs::remove_all(root); }

  void write(const fs::path& file, const std::string& text) const {
    fs::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text << '\n';
  }

  void join_v2_group(const std::string& group) const {
    write("proc/self/cgroup", "0::" + group);
    write("proc/self/mountinfo",
          "21 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
          "30 21 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate");
  }

  const fs::path root = fs::path(testing::TempDir()) / ("esidh-quota-" + std::to_string(getpid()));
};

TEST_F(Quota, IsAbsentWithoutControlGroups) { EXPECT_EQ(cpu_quota(root), std::nullopt); }

TEST_F(Quota, IsTheTightestAlongThePathToTheProcess) {
  join_v2_group("/outer/a:b/inner");
  write("sys/fs/cgroup/outer/cpu.max", "400000 100000");
  write("sys/fs/cgroup/outer/a:b/cpu.max", "125000 50000");
  write("sys/fs/cgroup/outer/a:b/inner/cpu.max", "300000 100000");
  write("sys/fs/cgroup/outer/sibling/cpu.max", "100000 100000");
  EXPECT_EQ(cpu_quota(root), 2.5);
}

TEST_F(Quota, IsFoundAtTheTopOfAContainersNamespace) {
  write("sys/fs/cgroup/cpu.max", "50000 100000");
  for (const char* group : {"/", "/job"}) {
    join_v2_group(group);
    EXPECT_EQ(cpu_quota(root), 0.5) << group;
  }
}

TEST_F(Quota, IgnoresGroupsThatDoNotHoldTheProcess) {
  join_v2_group("/../elsewhere");
  write("sys/fs/cgroup/cpu.max", "50000 100000");
  EXPECT_EQ(cpu_quota(root), std::nullopt);
}

TEST_F(Quota, IgnoresUnlimitedAndMalformedFiles) {
  join_v2_group("/job");
  for (const char* text : {"max 100000", "", "100000", "100000 0", "-1 100000", "a b c"}) {
    write("sys/fs/cgroup/job/cpu.max", text);
    EXPECT_EQ(cpu_quota(root), std::nullopt) << text;
  }
}

TEST_F(Quota, ReadsVersionOneFromAMountOfPartOfTheTree) {
  write("proc/self/cgroup", "5:cpuset:/other\n3:cpu,cpuacct:/docker/1f/job\n0::/");
  write("proc/self/mountinfo",
        "cut short -\n"
        "31 30 0:27 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
        "32 30 0:28 /docker/1f /cg/cpu\\040time rw - cgroup cgroup rw,cpu,cpuacct");
  write("cg/cpu time/cpu.cfs_quota_us", "-1");
  write("cg/cpu time/cpu.cfs_period_us", "100000");
  write("cg/cpu time/job/cpu.cfs_quota_us", "150000");
  write("cg/cpu time/job/cpu.cfs_period_us", "100000");
  EXPECT_EQ(cpu_quota(root), 1.5);
}

}  // namespace
}  // namespace esidh::parallel
