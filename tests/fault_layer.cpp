// A Vulkan layer that makes calls fail, and counts live objects. tests/suite/support/faults.rs builds and drives it.
// Source: Khronos, "Layer Interface to the Loader", in the Vulkan-Loader documentation.

#include <fcntl.h>
#include <sys/mman.h>
#include <vulkan/vk_layer.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

// The file that FAULT_LAYER_STATE names. The test reads and writes it while the layer runs.
struct State {
    // Calls that can run out of memory count this down, and the one that takes it to 0 does.
    std::atomic<int64_t> calls_until_out_of_memory;
    // Submissions count this down, and the device is lost from the one that takes it to 0.
    std::atomic<int64_t> submissions_until_lost;
    // In bytes; 0 is no limit.
    std::atomic<int64_t> memory_limit;
    std::atomic<int64_t> live_bytes;
    // All but memory.
    std::atomic<int64_t> live_objects;
    std::atomic<int64_t> submissions;
};

static State &state = *static_cast<State *>(
    mmap(nullptr, sizeof(State), PROT_READ | PROT_WRITE, MAP_SHARED, open(getenv("FAULT_LAYER_STATE"), O_RDWR), 0));

// Every device is of one driver, so one set of entry points serves.
static PFN_vkGetInstanceProcAddr next_of_instance;
static PFN_vkGetDeviceProcAddr next_of_device;
static VkInstance latest_instance;
static std::atomic<bool> is_lost;
static std::mutex sizes_lock;
static std::map<VkDeviceMemory, int64_t> sizes;

#define NEXT(device, name) reinterpret_cast<PFN_##name>(next_of_device(device, #name))

// A queue starts with the same pointer as its device.
static VkDevice &device_of(void *handle) {
    static std::mutex lock;
    static std::map<void *, VkDevice> devices;
    std::lock_guard guard(lock);
    return devices[*static_cast<void **>(handle)];
}

static bool counts_out(std::atomic<int64_t> &count) { return count > 0 && --count == 0; }

static bool runs_out() { return counts_out(state.calls_until_out_of_memory); }

template <typename Call> static VkResult create(Call call) {
    VkResult result = runs_out() ? VK_ERROR_OUT_OF_DEVICE_MEMORY : call();
    state.live_objects += result == VK_SUCCESS;
    return result;
}

#define EACH_KIND(X)                                                                                                   \
    X(Buffer) X(BufferView) X(CommandPool) X(DescriptorSetLayout) X(Fence) X(Image) X(ImageView) X(PipelineLayout)     \
    X(QueryPool) X(Sampler) X(Semaphore) X(ShaderModule)

using Callbacks = const VkAllocationCallbacks *;

#define CREATE(Kind)                                                                                                   \
    static VkResult Create##Kind(VkDevice device, const Vk##Kind##CreateInfo *info, Callbacks host, Vk##Kind *made) {  \
        return create([&] { return NEXT(device, vkCreate##Kind)(device, info, host, made); });                         \
    }
#define DESTROY(Kind)                                                                                                  \
    static void Destroy##Kind(VkDevice device, Vk##Kind object, Callbacks host) {                                      \
        state.live_objects -= object != VK_NULL_HANDLE;                                                                \
        NEXT(device, vkDestroy##Kind)(device, object, host);                                                           \
    }
// Celwright makes one at a time.
#define CREATE_PIPELINE(Kind)                                                                                          \
    static VkResult Create##Kind##s(VkDevice device, VkPipelineCache cache, uint32_t count,                            \
                                    const Vk##Kind##CreateInfo *infos, Callbacks host, VkPipeline *made) {             \
        *made = VK_NULL_HANDLE;                                                                                        \
        return create([&] { return NEXT(device, vkCreate##Kind##s)(device, cache, count, infos, host, made); });       \
    }

EACH_KIND(CREATE)
EACH_KIND(DESTROY)
CREATE_PIPELINE(ComputePipeline)
CREATE_PIPELINE(GraphicsPipeline)
DESTROY(Pipeline)

static VkResult AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info, Callbacks host, VkDeviceMemory *made) {
    std::lock_guard lock(sizes_lock);
    int64_t size = info->allocationSize;
    if (runs_out()) return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (state.memory_limit > 0 && state.live_bytes + size > state.memory_limit) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkResult result = NEXT(device, vkAllocateMemory)(device, info, host, made);
    if (result == VK_SUCCESS) state.live_bytes += sizes[*made] = size;
    return result;
}

static void FreeMemory(VkDevice device, VkDeviceMemory memory, Callbacks host) {
    std::lock_guard lock(sizes_lock);
    state.live_bytes -= sizes[memory];
    NEXT(device, vkFreeMemory)(device, memory, host);
}

static VkResult QueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *infos, VkFence fence) {
    if (is_lost) return VK_ERROR_DEVICE_LOST;
    if (runs_out()) return VK_ERROR_OUT_OF_HOST_MEMORY;
    state.submissions++;
    is_lost = counts_out(state.submissions_until_lost);
    return NEXT(device_of(queue), vkQueueSubmit2)(queue, count, infos, fence);
}

static VkResult WaitForFences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all, uint64_t timeout) {
    // A lost device runs nothing, so the real one must have finished.
    VkResult result = NEXT(device, vkWaitForFences)(device, count, fences, all, timeout);
    return is_lost ? VK_ERROR_DEVICE_LOST : result;
}

// The loader's record of the layers below this one.
template <typename Link, typename Info> static auto take_link(const Info *info, VkStructureType type) {
    auto link = static_cast<Link *>(const_cast<void *>(info->pNext));
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO) {
        link = static_cast<Link *>(const_cast<void *>(link->pNext));
    }
    auto below = link->u.pLayerInfo;
    link->u.pLayerInfo = below->pNext;
    return below;
}

static VkResult CreateInstance(const VkInstanceCreateInfo *info, Callbacks host, VkInstance *made) {
    auto below = take_link<VkLayerInstanceCreateInfo>(info, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next_of_instance = below->pfnNextGetInstanceProcAddr;
    return reinterpret_cast<PFN_vkCreateInstance>(next_of_instance(nullptr, "vkCreateInstance"))(info, host, made);
}

static VkResult CreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info, Callbacks host, VkDevice *made) {
    auto below = take_link<VkLayerDeviceCreateInfo>(info, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next_of_device = below->pfnNextGetDeviceProcAddr;
    auto next = reinterpret_cast<PFN_vkCreateDevice>(next_of_instance(latest_instance, "vkCreateDevice"));
    VkResult result = create([&] { return next(adapter, info, host, made); });
    if (result == VK_SUCCESS) device_of(*made) = *made;
    is_lost = false;
    return result;
}

static void DestroyDevice(VkDevice device, Callbacks host) {
    state.live_objects--;
    NEXT(device, vkDestroyDevice)(device, host);
}

#define HOOK(function)                                                                                                 \
    if (!strcmp(name, "vk" #function)) return reinterpret_cast<PFN_vkVoidFunction>(function);
#define HOOK_KIND(Kind) HOOK(Create##Kind) HOOK(Destroy##Kind)

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
    EACH_KIND(HOOK_KIND)
    HOOK(CreateComputePipelines) HOOK(CreateGraphicsPipelines) HOOK(DestroyPipeline) HOOK(AllocateMemory)
    HOOK(FreeMemory) HOOK(QueueSubmit2) HOOK(WaitForFences) HOOK(DestroyDevice) HOOK(GetDeviceProcAddr)
    return next_of_device(device, name);
}

static PFN_vkVoidFunction GetInstanceProcAddr(VkInstance instance, const char *name) {
    if (instance) latest_instance = instance;
    HOOK(CreateInstance) HOOK(CreateDevice) HOOK(GetInstanceProcAddr)
    return next_of_instance ? next_of_instance(instance, name) : nullptr;
}

extern "C" VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *interface) {
    interface->pfnGetInstanceProcAddr = GetInstanceProcAddr;
    interface->pfnGetDeviceProcAddr = GetDeviceProcAddr;
    return VK_SUCCESS;
}
