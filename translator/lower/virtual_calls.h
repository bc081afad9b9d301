// Lowers what C++ does with tables of virtual functions. An object holds a number for its class
// wherever CUDA's holds a pointer to a table, and each use of a table is a switch over the numbers
// of the classes that device code constructs.
#pragma once

#include "lower/dispatchers.h"

#include <llvm/ADT/MapVector.h>

#include <map>

namespace cutocl::lower {

/// The number that starts `offset` bytes into the object.
ir::Expr class_number_in(ir::Expr object, std::int64_t offset = 0);

class VirtualCalls {
public:
  VirtualCalls(Program &program, Types &types, Dispatchers &dispatchers, Callees &callees)
      : program_(program), types_(types), dispatchers_(dispatchers), callees_(callees) {}

  /// The named constant that `object` holds at `offset` in its complete object.
  ir::Expr number_of(const Subobject &object, std::int64_t offset);
  /// Notes that a dispatcher may meet the numbers of `object`.
  void admit(const Subobject &object);
  [[nodiscard]] auto admitted() const { return llvm::make_second_range(admitted_); }

  /// Has the signature of `method`, and calls its overrider in an object that is at least a
  /// `known`.
  ir::Function &dispatcher(const clang::CXXMethodDecl &method, const clang::CXXRecordDecl &known);
  /// Takes a pointer that is not null, and deletes the object through its virtual destructor.
  ir::Function &deleter(const clang::CXXRecordDecl &known);
  /// Takes the number of a `derived`, and gives the distance to its virtual base.
  ir::Function &base_finder(const clang::CXXRecordDecl &derived, clang::QualType base);

  /// Adds the cases that one dispatcher lacks, which may lower more code. False if none lacks any.
  bool advance();

private:
  /// One use of a table: a call of `method`, or else a conversion to a virtual base.
  struct Use {
    const clang::CXXRecordDecl *known = nullptr;
    const clang::CXXMethodDecl *method = nullptr;
    bool deletes = false;  // after `method`, a destructor
    size_t base = 0;       // among the virtual bases of `known`
    Dispatcher *dispatcher = nullptr;
  };

  const std::string &identity(const clang::CXXRecordDecl &record);
  std::string identity(const Subobject &object);
  std::vector<Subobject> parts_like(const Subobject &object, const clang::CXXRecordDecl &record);
  ir::Function &add_call_of(Use use, ir::Function function);
  void add_cases(const Use &use, const Subobject &object);
  void add_call(const Use &use, const Subobject &object, const Subobject &part);
  static void add_case(Dispatcher &dispatcher, ir::Expr number, const Overrider &target,
                       llvm::function_ref<ir::Block()> body);

  Program &program_;
  Types &types_;
  Dispatchers &dispatchers_;
  Callees &callees_;
  std::map<const clang::CXXRecordDecl *, std::string> identities_;
  llvm::MapVector<std::uint64_t, Subobject> admitted_;
  llvm::MapVector<std::uint64_t, Use> uses_;
};

}  // namespace cutocl::lower
