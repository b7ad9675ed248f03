//! Has OpenXR create Vulkan's instance and device with all that wgpu needs, then wraps them.

use std::ffi::{CStr, c_char};

use anyhow::{Context, Result, ensure};
use ash::vk::{self, Handle};
use openxr as xr;
use wgpu::hal;
use wgpu::hal::api::Vulkan;

use render::Gpu;

/// wgpu picks its SPIR-V version by the GPU's, so under a lower number its shaders are invalid.
const API_VERSION: u32 = vk::API_VERSION_1_3;

pub struct Handles {
    instance: vk::Instance,
    physical: vk::PhysicalDevice,
    device: vk::Device,
    queue_family: u32,
}

impl Handles {
    pub fn binding(&self) -> xr::vulkan::SessionCreateInfo {
        xr::vulkan::SessionCreateInfo {
            instance: self.instance.as_raw() as _,
            physical_device: self.physical.as_raw() as _,
            device: self.device.as_raw() as _,
            queue_family_index: self.queue_family,
            queue_index: 0,
        }
    }
}

fn pointers(names: &[&CStr]) -> Vec<*const c_char> {
    names.iter().map(|name| name.as_ptr()).collect()
}

pub fn open(xr: &xr::Instance, system: xr::SystemId) -> Result<(Gpu, Handles)> {
    // Mandatory before a session. SteamVR understates its maximum, so only the minimum counts.
    let versions = xr.graphics_requirements::<xr::Vulkan>(system)?;
    let (least, most) = (versions.min_api_version_supported, versions.max_api_version_supported);
    // A patch number is no part of either bound.
    ensure!((least.major(), least.minor()) <= (1, 3), "the runtime needs Vulkan {least}");
    if (most.major(), most.minor()) < (1, 3) {
        log::warn!("the runtime vouches for Vulkan {most} at most, and gets 1.3");
    }
    let flags = wgpu::InstanceFlags::empty();

    // SAFETY: each handle is wrapped once, with the extensions and features that it was created
    // with. wgpu gets no drop callbacks, so it destroys the handles itself.
    unsafe {
        let entry = ash::Entry::load().context("Vulkan is not installed")?;
        let loader_version = entry.try_enumerate_instance_version()?.unwrap_or(vk::API_VERSION_1_0);
        let get_proc = std::mem::transmute::<vk::PFN_vkGetInstanceProcAddr, xr::sys::platform::VkGetInstanceProcAddr>(
            entry.static_fn().get_instance_proc_addr,
        );

        let extensions = hal::vulkan::Instance::desired_extensions(&entry, loader_version, flags)?;
        let names = pointers(&extensions);
        let application = vk::ApplicationInfo::default().api_version(API_VERSION);
        let info = vk::InstanceCreateInfo::default().application_info(&application).enabled_extension_names(&names);
        let raw_instance =
            xr.create_vulkan_instance(system, get_proc, (&raw const info).cast())?.map_err(vk::Result::from_raw)?;
        let vk_instance = ash::Instance::load(entry.static_fn(), vk::Instance::from_raw(raw_instance as _));
        let raw_physical = xr.vulkan_graphics_device(system, raw_instance)?;
        let physical = vk::PhysicalDevice::from_raw(raw_physical as _);
        let hal_instance = hal::vulkan::Instance::from_raw(
            entry,
            vk_instance.clone(),
            loader_version,
            0,
            None,
            extensions,
            flags,
            Default::default(),
            false,
            None,
        )?;
        let exposed = hal_instance.expose_adapter(physical).context("it lacks basic Vulkan features")?;
        let lacking = Gpu::NEEDED_FEATURES - exposed.features;
        ensure!(lacking.is_empty(), "`{}` lacks {lacking}", exposed.info.name);
        let has_multiview = exposed.features.contains(Gpu::STEREO_FEATURES);
        let features = if has_multiview { Gpu::NEEDED_FEATURES | Gpu::STEREO_FEATURES } else { Gpu::NEEDED_FEATURES };
        let limits = wgpu::Limits { max_multiview_view_count: if has_multiview { 2 } else { 0 }, ..Default::default() };

        let families = vk_instance.get_physical_device_queue_family_properties(physical);
        let draws = |family: &vk::QueueFamilyProperties| family.queue_flags.contains(vk::QueueFlags::GRAPHICS);
        let queue_family = families.iter().position(draws).context("it has no graphics queue")? as u32;
        let extensions = exposed.adapter.required_device_extensions(features);
        let names = pointers(&extensions);
        let mut enabled = exposed.adapter.physical_device_features(&extensions, features);
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
        let info = enabled.add_to_device_create(
            vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names),
        );
        let raw_device = xr
            .create_vulkan_device(system, get_proc, raw_physical, (&raw const info).cast())?
            .map_err(vk::Result::from_raw)?;
        let handles = Handles {
            instance: vk_instance.handle(),
            physical,
            device: vk::Device::from_raw(raw_device as _),
            queue_family,
        };
        let vk_device = ash::Device::load(vk_instance.fp_v1_0(), handles.device);
        let opened = exposed.adapter.device_from_raw(
            vk_device,
            None,
            &extensions,
            features,
            &limits,
            &Default::default(),
            queue_family,
            0,
        )?;

        let instance = wgpu::Instance::from_hal::<Vulkan>(hal_instance);
        let adapter = instance.create_adapter_from_hal(exposed);
        let wanted =
            wgpu::DeviceDescriptor { required_features: features, required_limits: limits, ..Default::default() };
        let (device, queue) = adapter.create_device_from_hal(opened, &wanted)?;
        Ok((Gpu { queue, device, adapter, instance }, handles))
    }
}
