package project

import (
	"io"
	"syscall"
	"unsafe"
)

// openSized goes round package os, which would offer each file to the poller and give it a finalizer. The slow calls
// are raw: the runtime would wake a thread to stand in for a worker that is only copying from the page cache.
func (d Disk) openSized(name string) (io.ReadCloser, int64, error) {
	path, err := syscall.BytePtrFromString(d.path(name))
	if err != nil {
		return nil, 0, err
	}
	const flags = syscall.O_RDONLY | syscall.O_CLOEXEC | syscall.O_NONBLOCK | syscall.O_LARGEFILE
	workingDir := -100 // AT_FDCWD
	fd, err := rawCall(syscall.SYS_OPENAT, uintptr(workingDir), unsafe.Pointer(path), flags)
	if err != nil {
		return nil, 0, err
	}
	var stat syscall.Stat_t
	if err := syscall.Fstat(fd, &stat); err != nil {
		descriptor(fd).Close()
		return nil, 0, err
	}
	return descriptor(fd), stat.Size, nil
}

type descriptor int

func (d descriptor) Read(buffer []byte) (int, error) {
	n, err := rawCall(syscall.SYS_READ, uintptr(d), unsafe.Pointer(unsafe.SliceData(buffer)), len(buffer))
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return n, err
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }

func rawCall(call, fd uintptr, data unsafe.Pointer, argument int) (int, error) {
	for {
		switch result, _, errno := syscall.RawSyscall(call, fd, uintptr(data), uintptr(argument)); errno {
		case 0:
			return int(result), nil
		case syscall.EINTR:
		default:
			return 0, errno
		}
	}
}
