//! The two macros that carry an instruction set from start-up into the search.

/// Defines a function that is compiled with its kernel's processor features.
///
/// A recursive function cannot be inlined into a caller that has the features, so on its own it
/// would compile for baseline x86 and make a call of every intrinsic. This wraps the always-inlined
/// body in one `#[target_feature]` shim per instruction set; the choice between them is a constant.
/// Everything hot is either defined here or `#[inline(always)]`. Closures are neither, so keep
/// kernel calls out of them.
///
/// The function must take a `K`, or something that holds one: the token is the proof of support.
macro_rules! dispatch {
    (
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident<K: Kernel>($($argument:ident: $type:ty),* $(,)?) -> $output:ty
        $body:block
    ) => {
        $(#[$attribute])*
        #[inline(always)]
        #[allow(unsafe_code)]
        $visibility fn $name<K: Kernel>($($argument: $type),*) -> $output {
            #[inline(always)]
            #[deny(unsafe_code)]
            fn body<K: Kernel>($($argument: $type),*) -> $output $body

            #[inline(never)]
            fn baseline<K: Kernel>($($argument: $type),*) -> $output {
                body::<K>($($argument),*)
            }

            #[cfg(target_arch = "x86_64")]
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn avx2<K: Kernel>($($argument: $type),*) -> $output {
                body::<K>($($argument),*)
            }

            #[cfg(target_arch = "x86_64")]
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,avx512cd")]
            #[target_feature(enable = "avx512vbmi,avx512vnni,avx512vpopcntdq")]
            fn avx512<K: Kernel>($($argument: $type),*) -> $output {
                body::<K>($($argument),*)
            }

            match K::FEATURES {
                $crate::simd::Features::Baseline => baseline::<K>($($argument),*),
                // SAFETY: the caller holds a `K`, made only after these features were detected.
                #[cfg(target_arch = "x86_64")]
                $crate::simd::Features::Avx2 => unsafe { avx2::<K>($($argument),*) },
                // SAFETY: as above.
                #[cfg(target_arch = "x86_64")]
                $crate::simd::Features::Avx512 => unsafe { avx512::<K>($($argument),*) },
            }
        }
    };
}

/// Evaluates an expression with `$kernel` bound to the token inside an `InstructionSet`.
macro_rules! with_kernel {
    ($instructions:expr, $kernel:ident => $expression:expr) => {
        match $instructions.0 {
            $crate::simd::AnyKernel::Portable($kernel) => $expression,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::simd::AnyKernel::Neon($kernel) => $expression,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::simd::AnyKernel::Simd128($kernel) => $expression,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::AnyKernel::Avx2($kernel) => $expression,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::AnyKernel::Avx512($kernel) => $expression,
        }
    };
}

pub(crate) use {dispatch, with_kernel};
