"""Makes assets/kemar.sofa, the head-related transfer functions that place every sound.

Its source is MIT_KEMAR_normal_pinna.sofa, which Debian's libmysofa1 installs: Gardner and Martin, "HRTF
Measurements of a KEMAR Dummy-Head Microphone", MIT Media Lab. It needs numpy and netCDF4.

    python3 tools/voice/hrtf.py /usr/share/libmysofa/MIT_KEMAR_normal_pinna.sofa assets/kemar.sofa
"""

import sys

import netCDF4
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

TAPS = 96
# Silence before each response, into which it can spread when it is resampled for a device.
LEAD = 32
# With silence after it. The reader cannot resample a shorter one to 16 or 32 kHz.
LENGTH = 448
FFT = 2048
# The loudspeaker of the measurements had no bass. A head is no obstacle to it, so both ears get it alike.
BASS_HZ = (100.0, 300.0)
# Listeners judge the delay between their ears below this.
DELAY_BELOW_HZ = 1500.0
FINER = 8


def smoothed(magnitudes: Array, hz: Array, octaves: float) -> Array:
    """The mean power in a band round each frequency."""
    weights = (np.abs(np.log2((hz[:, None] + 20) / (hz[None, :] + 20))) <= octaves / 2).astype(float)
    result: Array = np.sqrt(magnitudes**2 @ (weights / weights.sum(axis=0)))
    return result


def equalised(spectra: NDArray[np.complex128], hz: Array, ahead: int) -> Array:
    """Takes out the loudspeaker and the ear canal, so that a sound from ahead is heard as recorded."""
    magnitudes = smoothed(np.abs(spectra), hz, 1 / 6)
    relative = np.clip(magnitudes / magnitudes[ahead].mean(axis=0), 0.02, 4.0)
    result: Array = relative ** np.interp(hz, BASS_HZ, [0.0, 1.0])
    return result


def minimum_phase(magnitudes: Array) -> Array:
    """Responses that begin at once can be blended without a comb filter."""
    cepstra = np.fft.irfft(np.log(magnitudes))
    cepstra[..., 1 : FFT // 2] *= 2
    cepstra[..., FFT // 2 + 1 :] = 0
    fade = np.minimum(1.0, np.linspace(4.0, 0.0, TAPS))
    result: Array = np.fft.irfft(np.exp(np.fft.rfft(cepstra)))[..., :TAPS] * fade
    return result


def right_lag(spectra: NDArray[np.complex128], hz: Array) -> Array:
    """By how many samples the right ear hears later."""
    cross = spectra[:, 1] * spectra[:, 0].conj() * (hz < DELAY_BELOW_HZ)
    lags = np.arange(-50 * FINER, 50 * FINER)
    result: Array = lags[np.fft.irfft(cross, FFT * FINER)[:, lags].argmax(axis=1)] / FINER
    return result


def main(source_path: str, out_path: str) -> None:
    with netCDF4.Dataset(source_path) as source, netCDF4.Dataset(out_path, "w") as out:
        source.set_auto_mask(False)
        hz = np.fft.rfftfreq(FFT, 1 / source["Data.SamplingRate"][0])
        spectra = np.fft.rfft(source["Data.IR"][:], FFT)
        ahead = int(np.abs(source["SourcePosition"][:, :2]).sum(axis=1).argmin())
        responses = minimum_phase(equalised(spectra, hz, ahead))
        lag = right_lag(spectra, hz) - right_lag(np.fft.rfft(responses, FFT), hz)
        rounded = np.round(responses * 4096) / 4096
        changed = {
            "Data.IR": (("M", "R", "N"), np.pad(rounded, ((0, 0), (0, 0), (LEAD, LENGTH - LEAD - TAPS)))),
            "Data.Delay": (("M", "R"), np.maximum(0.0, np.stack([-lag, lag], axis=1))),
        }
        kept = ["Conventions", "Version", "SOFAConventions", "SOFAConventionsVersion", "DataType", "RoomType"]
        out.setncatts({name: source.getncattr(name) for name in kept})
        out.setncattr(
            "License", "Copyright 1994 MIT Media Laboratory. Free to use if Gardner and Martin are cited"
        )
        for name, dimension in source.dimensions.items():
            out.createDimension(name, LENGTH if name == "N" else len(dimension))
        for name, variable in source.variables.items():
            dimensions, values = changed.get(name, (variable.dimensions, variable[:]))
            copy = out.createVariable(name, "f8", dimensions, zlib=True, complevel=9)
            copy.setncatts({key: variable.getncattr(key) for key in variable.ncattrs()})
            copy[:] = values


if __name__ == "__main__":
    main(*sys.argv[1:])
