// Pipelines. Copies are finished at once, so a thread's own does nothing, and a shared one only
// makes its producers and consumers wait for each other.
#pragma once

#include "barrier.h"

namespace __cutocl {

template <cuda::thread_scope Scope> struct PipelineStage {
  Arrivals<Scope> produced, consumed;
};

/// A thread's place in the ring of stages, as a producer or as a consumer.
struct PipelinePlace {
  unsigned stage;
  bool parity;  // of the phase to wait for

  __device__ void advance(unsigned stages) {
    if (++stage == stages)
      *this = {0, !parity};
  }
};

}  // namespace __cutocl

namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {
  __cutocl::PipelineStage<Scope> __stages[Stages];
  unsigned __producers, __members;
};

/// If whole blocks both produce and consume, the device's own barrier keeps them in step.
template <thread_scope Scope> class pipeline {
public:
  template <class Group, unsigned char Stages>
  __device__ pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state,
                      unsigned producers, unsigned consumers)
      : stages_(state->__stages), members_(&state->__members), count_(Stages) {
    if (is_counted() && group.thread_rank() == 0) {
      for (__cutocl::PipelineStage<Scope> &stage : state->__stages) {
        stage.produced.reset(producers);
        stage.consumed.reset(consumers);
      }
      state->__members = group.size();
    }
    group.sync();
  }

  __device__ void producer_acquire() {
    if (is_counted())
      stages_[head_.stage].consumed.wait(head_.parity);
  }
  __device__ void producer_commit() {
    if (is_counted()) {
      stages_[head_.stage].produced.arrive(1);
      head_.advance(count_);
    }
  }

  __device__ void consumer_wait() {
    if (is_counted())
      stages_[tail_.stage].produced.wait(tail_.parity);
    else
      __syncthreads();
  }
  __device__ bool consumer_wait_for(::std::chrono::nanoseconds time) {
    __cutocl::note(__CUTOCL_COUNTED_PIPELINES);
    return stages_[tail_.stage].produced.wait_for(tail_.parity, time.count());
  }
  __device__ void consumer_release() {
    if (is_counted()) {
      stages_[tail_.stage].consumed.arrive(1);
      tail_.advance(count_);
    } else {
      __syncthreads();
    }
  }

  /// Returns whether this thread is the last to leave.
  __device__ bool quit() {
    __cutocl::note(__CUTOCL_COUNTED_PIPELINES);
    return atomicSub(members_, 1) == 1;
  }

private:
  __CUTOCL_EXPAND __device__ static bool is_counted() {
    return __cutocl::is_noted(__CUTOCL_COUNTED_PIPELINES);
  }

  __cutocl::PipelineStage<Scope> *stages_;
  unsigned *members_;
  unsigned count_;
  // A new barrier counts as having passed a phase of odd parity, so each stage starts out free.
  __cutocl::PipelinePlace head_ = {0, true}, tail_ = {0, false};
};

template <> class pipeline<thread_scope_thread> {
public:
  __device__ void producer_acquire() {}
  __device__ void producer_commit() {}
  __device__ void consumer_wait() {}
  __device__ bool consumer_wait_for(::std::chrono::nanoseconds) { return true; }
  __device__ void consumer_release() {}
  __device__ bool quit() { return true; }
};

inline __device__ pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope Scope, unsigned char Stages>
__device__ pipeline<Scope> make_pipeline(const Group &group,
                                         pipeline_shared_state<Scope, Stages> *state) {
  if (!::std::is_same<Group, cooperative_groups::thread_block>::value)
    __cutocl::note(__CUTOCL_COUNTED_PIPELINES);
  return pipeline<Scope>(group, state, group.size(), group.size());
}

template <class Group, thread_scope Scope, unsigned char Stages>
__device__ pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, size_t producers) {
  __cutocl::note(__CUTOCL_COUNTED_PIPELINES);
  return pipeline<Scope>(group, state, producers, group.size() - producers);
}

template <class Group, thread_scope Scope, unsigned char Stages>
__device__ pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, pipeline_role role) {
  if (group.thread_rank() == 0)
    state->__producers = 0;
  group.sync();
  if (role == pipeline_role::producer)
    atomicAdd(&state->__producers, 1);
  group.sync();
  return make_pipeline(group, state, size_t(state->__producers));
}

template <unsigned char Prior>
__device__ void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {}

/// The copies that the barrier would wait for are finished.
template <thread_scope Scope>
__device__ void pipeline_producer_commit(pipeline<thread_scope_thread> &, barrier<Scope> &) {}

}  // namespace cuda
